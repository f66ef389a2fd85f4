<#-- PostgreSQL's types, typed literals and operators. -->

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

TypeName PostgresType() :
{
    String name;
    int modifier;
    final List<Integer> modifiers = new ArrayList<Integer>();
}
{
    <IDENTIFIER> {
        name = token.image;
        if (accept("precision varying")) {
            name += " " + token.image;
        }
    }
    [
        LOOKAHEAD(2)
        <LPAREN> modifier = UnsignedIntLiteral() { modifiers.add(modifier); }
        [ <COMMA> modifier = UnsignedIntLiteral() { modifiers.add(modifier); } ]
        <RPAREN>
    ]
    {
        if (accept("without")) {
            expect("time");
            expect("zone");
        }
        return new TypeName(name, modifiers, getPos());
    }
}

/** DATE '2024-02-29' is a cast of its string. An interval may name its unit afterwards. */
SqlNode TypedLiteral() :
{
    String name;
    final SqlNode text;
}
{
    <TYPE_PREFIX> { name = token.image; }
    text = StringLiteral() {
        if (name.equalsIgnoreCase("interval") && accept("year month day hour minute second")) {
            name += " " + token.image;
        }
        final TypeName type = new TypeName(name, new ArrayList<Integer>(), getPos());
        return Operators.CAST.createCall(getPos(), text, new SqlDataTypeSpec(type, getPos()));
    }
}

void PostgresOperator(List<Object> list, ExprContext context, Span span) :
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
    <CONCAT> {
        checkNonQueryExpression(context);
        list.add(new SqlParserUtil.ToTreeListItem(Operators.CONCAT, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}
