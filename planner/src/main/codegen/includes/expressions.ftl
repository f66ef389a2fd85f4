<#-- PostgreSQL's operators, and its functions with a syntax of their own. -->

/** Whether the next token is one of these words. Most words reach the grammar as identifiers. */
JAVACODE boolean at(String words) {
    return Arrays.asList(words.split(" ")).contains(getToken(1).image.toLowerCase(Locale.ROOT));
}

/** Takes the next token if it is one of these words. */
JAVACODE boolean accept(String words) {
    if (!at(words)) {
        return false;
    }
    getNextToken();
    return true;
}

JAVACODE void expect(String words) {
    if (!accept(words)) {
        throw generateParseException();
    }
}

void PostgresOperator(List<Object> list, ExprContext context, Span span) :
{
    final SqlOperator operator;
    final SqlIdentifier collation;
}
{
    (
        ( <CONCAT> | <VERTICAL_BAR> | <AMPERSAND> | <LEFTSHIFT> | <OTHER_OPERATOR> ) {
            operator = Operators.infix(token.image);
        }
    |
        <CARET> { operator = Operators.POWER; }
    )
    {
        checkNonQueryExpression(context);
        list.add(new SqlParserUtil.ToTreeListItem(operator, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
|
    <ARRAY_TYPE> <RBRACKET> {
        list.add(new SqlParserUtil.ToTreeListItem(Operators.ARRAY_TYPE, getPos()));
    }
|
    <COLLATE> collation = CompoundIdentifier() { Operators.checkCollation(collation); }
}

/** As in PostgreSQL, an operator such as ~ takes all the arithmetic that follows it. */
SqlNode PrefixOperation() :
{
    final List<Object> list = new ArrayList<Object>();
    final SqlOperator prefix;
    SqlOperator operator;
}
{
    <OTHER_OPERATOR> { prefix = Operators.prefix(token.image); }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
    (
        LOOKAHEAD({ at(":: ^ + - * / %") })
        (
            TypeOperator(list, ExprContext.ACCEPT_SUB_QUERY, span())
        |
            LOOKAHEAD(<CARET>) PostgresOperator(list, ExprContext.ACCEPT_SUB_QUERY, span())
        |
            operator = BinaryRowOperator() {
                list.add(new SqlParserUtil.ToTreeListItem(operator, getPos()));
            }
            AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
        )
    )*
    { return prefix.createCall(getPos(), SqlParserUtil.toTree(list)); }
}

/** The functions with words among their arguments. ExpressionWords.java finds their names. */
SqlNode SpecialCall() :
{
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    final SqlNodeList list;
    String name;
}
{
    (
        <SUBSTRING_CALL> <LPAREN> SubstringArguments(arguments) { name = "substring"; }
    |
        <TRIM_CALL> <LPAREN> name = TrimArguments(arguments)
    |
        <POSITION_CALL> <LPAREN> { takeInForFrom(); }
        AddArgument(arguments) <FROM> AddArgument(arguments) { name = "position"; }
    |
        <OVERLAY_CALL> <LPAREN> AddArgument(arguments) { expect("placing ,"); }
        AddArgument(arguments)
        ( <FROM> | <COMMA> ) AddArgument(arguments)
        [ ( <FOR> | <COMMA> ) AddArgument(arguments) ] { name = "overlay"; }
    )
    <RPAREN> { return Operators.call(name, getPos(), arguments); }
|
    <QUANTIFIER_CALL> { name = token.image.equalsIgnoreCase("all") ? "all" : "any"; }
    list = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_NONCURSOR) {
        return Operators.call(name, getPos(), list);
    }
}

void AddArgument(List<SqlNode> arguments) :
{
}
{
    AddExpression(arguments, ExprContext.ACCEPT_SUB_QUERY)
}

void SubstringArguments(List<SqlNode> arguments) :
{
}
{
    AddArgument(arguments)
    (
        <FROM> AddArgument(arguments) [ <FOR> AddArgument(arguments) ]
    |
        <FOR> AddArgument(arguments)
        (
            <FROM> AddArgument(arguments)
        |
            { arguments.add(SqlLiteral.createExactNumeric("1", getPos())); }
        )
        { arguments.add(1, arguments.remove(2)); }
    |
        <SIMILAR> AddArgument(arguments) { expect("escape"); } AddArgument(arguments)
    |
        ( <COMMA> AddArgument(arguments) )*
    )
}

/** Gives the name of the function that it means. */
String TrimArguments(List<SqlNode> arguments) :
{
    String name = "btrim";
}
{
    [ <BOTH> | <LEADING> { name = "ltrim"; } | <TRAILING> { name = "rtrim"; } ]
    (
        <FROM> AddArgument(arguments)
    |
        AddArgument(arguments)
        [ <FROM> AddArgument(arguments) { arguments.add(arguments.remove(0)); } ]
    )
    ( <COMMA> AddArgument(arguments) )*
    { return name; }
}

/** Or else the first operand of position would take the IN that ends it. */
JAVACODE void takeInForFrom() {
    int depth = 0;
    for (Token at = getToken(1); at.kind != EOF && depth >= 0; at = at.next) {
        if (at.kind == IN && depth == 0) {
            at.kind = FROM;
            return;
        }
        depth += at.kind == LPAREN ? 1 : at.kind == RPAREN ? -1 : 0;
        if (at.next == null) {
            at.next = token_source.getNextToken();
        }
    }
}
