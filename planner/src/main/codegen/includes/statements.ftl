<#-- The production that a query's parsing starts from. Other statements are parsed by hand. -->

SqlNode WholeQuery() :
{
    final SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) [ <SEMICOLON> ] <EOF> { return query; }
}
