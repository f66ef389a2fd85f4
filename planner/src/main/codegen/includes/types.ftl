<#-- PostgreSQL's types, typed literals and casts. -->

TypeName PostgresType() :
{
}
{
    <IDENTIFIER> { return dev.tacitdb.planner.syntax.TypeSyntax.of(this).after(token.image); }
}

/** DATE '2024-02-29' is a cast of its string. An interval may name its fields afterwards. */
SqlNode TypedLiteral() :
{
}
{
    <TYPE_PREFIX> {
        final TypeName name = dev.tacitdb.planner.syntax.TypeSyntax.of(this).after(token.image);
        final SqlNode text = StringLiteral();
        final TypeName type = dev.tacitdb.planner.syntax.TypeSyntax.of(this).withFields(name).ofLiteral();
        return Operators.CAST.createCall(getPos(), text, new SqlDataTypeSpec(type, getPos()));
    }
}

void TypeOperator(List<Object> list, ExprContext context, Span span) :
{
    final SqlDataTypeSpec type;
}
{
    <DOUBLE_COLON> {
        checkNonQueryExpression(context);
        list.add(new SqlParserUtil.ToTreeListItem(Operators.CAST, getPos()));
    }
    type = DataType() { list.add(type); }
|
    <AT> {
        checkNonQueryExpression(context);
        expect("time");
        expect("zone");
        list.add(
            new SqlParserUtil.ToTreeListItem(new dev.tacitdb.planner.syntax.AtTimeZone(), getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}
