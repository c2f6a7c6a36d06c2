//! This part of the parser reads TableGen's statements, bodies and types.

use super::lexer::{Keyword, Token};
use super::parser::Parser;
use super::tree::{
    Block, Call, Check, Class, Declaration, Def, Defvar, Item, Let, Multiclass, Piece, Statement,
    Type,
};
use crate::read::tablegen::{Result, limits};
use crate::source::Spanned;

impl Parser<'_> {
    pub fn statement(&mut self) -> Result<Spanned<Statement>> {
        let first = self.peek()?;
        let rule: fn(&mut Self) -> Result<Statement> = match *first {
            Token::Keyword(Keyword::Assert) => |parser| parser.assert().map(Statement::Check),
            Token::Keyword(Keyword::Class) => Self::class,
            Token::Keyword(Keyword::Def) => Self::def,
            Token::Keyword(Keyword::Defm) => Self::defm,
            Token::Keyword(Keyword::Defset) => Self::defset,
            Token::Keyword(Keyword::Deftype) => Self::deftype,
            Token::Keyword(Keyword::Defvar) => |parser| parser.defvar().map(Statement::Defvar),
            Token::Keyword(Keyword::Dump) => |parser| parser.dump().map(Statement::Check),
            Token::Keyword(Keyword::Foreach) => Self::foreach,
            Token::Keyword(Keyword::If) => Self::conditional,
            Token::Keyword(Keyword::Let) => Self::let_in,
            Token::Keyword(Keyword::Multiclass) => Self::multiclass,
            _ => return self.expected("a statement, such as `def`, `class` or `include`"),
        };
        self.next()?;
        let statement = self.nested(rule)?;
        Ok(self.since(first.span).holding(statement))
    }

    fn class(&mut self) -> Result<Statement> {
        let (name, parameters, parents) = (self.ident()?, self.parameters()?, self.parents()?);
        Ok(Statement::Class(Class { name, parameters, parents, body: self.body()? }))
    }

    fn def(&mut self) -> Result<Statement> {
        let (name, parents) = (self.record_name()?, self.parents()?);
        Ok(Statement::Def(Def { name, parents, body: self.body()? }))
    }

    fn defm(&mut self) -> Result<Statement> {
        let name = self.record_name()?;
        self.expect(b':')?;
        let parents = self.list(Self::parent)?;
        self.expect(b';')?;
        Ok(Statement::Defm(Def { name, parents, body: Box::default() }))
    }

    fn multiclass(&mut self) -> Result<Statement> {
        let (name, parameters, parents) = (self.ident()?, self.parameters()?, self.parents()?);
        let is_bare = !parents.is_empty() && self.eat(b';')?;
        let body = if is_bare { Block::default() } else { self.braced_block()? };
        Ok(Statement::Multiclass(Multiclass { name, parameters, parents, body }))
    }

    fn defset(&mut self) -> Result<Statement> {
        let (ty, name) = (self.ty()?, self.ident()?);
        self.expect(b'=')?;
        Ok(Statement::Defset { ty, name, body: self.braced_block()? })
    }

    fn deftype(&mut self) -> Result<Statement> {
        let name = self.ident()?;
        self.expect(b'=')?;
        let ty = self.ty()?;
        self.expect(b';')?;
        Ok(Statement::Deftype { name, ty })
    }

    fn defvar(&mut self) -> Result<Defvar> {
        let name = self.ident()?;
        self.expect(b'=')?;
        let value = self.expr()?;
        self.expect(b';')?;
        Ok(Defvar { name, value })
    }

    fn assert(&mut self) -> Result<Check> {
        let condition = Some(self.expr()?);
        self.expect(b',')?;
        Ok(Check { condition, ..self.dump()? })
    }

    fn dump(&mut self) -> Result<Check> {
        let message = self.expr()?;
        self.expect(b';')?;
        Ok(Check { condition: None, message })
    }

    fn foreach(&mut self) -> Result<Statement> {
        let variable = self.ident()?;
        self.expect(b'=')?;
        let pieces =
            if self.eat(b'{')? { self.list_until(b'}', Self::piece)? } else { vec![self.piece()?] };
        self.expect_keyword(Keyword::In, "`in`")?;
        Ok(Statement::Foreach { variable, pieces: pieces.into(), body: self.block()? })
    }

    fn conditional(&mut self) -> Result<Statement> {
        let condition = self.expr()?;
        self.expect_keyword(Keyword::Then, "`then`")?;
        let then = self.block()?;
        let has_else = self.eat_keyword(Keyword::Else)?;
        let otherwise = if has_else { self.block()? } else { Block::default() };
        Ok(Statement::If { condition, then, otherwise })
    }

    fn let_in(&mut self) -> Result<Statement> {
        let bindings = self.list(|parser| parser.binding(*b"<>"))?;
        self.expect_keyword(Keyword::In, "`in`")?;
        Ok(Statement::Let { bindings, body: self.block()? })
    }

    /// `name = value`, with a choice of bits between the marks `open` and `close`.
    fn binding(&mut self, [open, close]: [u8; 2]) -> Result<Let> {
        let name = self.ident()?;
        let bits: Vec<Piece> =
            if self.eat(open)? { self.list_until(close, Self::piece)? } else { Vec::new() };
        self.expect(b'=')?;
        Ok(Let { name, bits: bits.into(), value: self.expr()? })
    }

    fn block(&mut self) -> Result<Block> {
        if self.sees(b"{")? { self.braced_block() } else { Ok(Box::new([self.statement()?])) }
    }

    fn braced_block(&mut self) -> Result<Block> {
        self.braced(Self::statement)
    }

    fn body(&mut self) -> Result<Box<[Item]>> {
        match *self.peek()? {
            Token::Mark(b';') => self.next().map(|_| Box::default()),
            Token::Mark(b'{') => self.braced(Self::item),
            _ => self.expected("`{` or `;`"),
        }
    }

    fn braced<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Box<[T]>> {
        let open = self.peek()?.span;
        self.expect(b'{')?;
        let mut items = Vec::new();
        while !self.eat(b'}')? {
            if *self.peek()? == Token::End {
                return self.expected("`}`").map_err(|error| error.related(open, "opened here"));
            }
            items.push(item(self)?);
        }
        Ok(items.into())
    }

    fn item(&mut self) -> Result<Item> {
        let item = if self.eat_keyword(Keyword::Let)? {
            Item::Let(self.binding(*b"{}")?)
        } else if self.eat_keyword(Keyword::Defvar)? {
            return self.defvar().map(Item::Defvar);
        } else if self.eat_keyword(Keyword::Assert)? {
            return self.assert().map(Item::Check);
        } else if self.eat_keyword(Keyword::Dump)? {
            return self.dump().map(Item::Check);
        } else {
            Item::Field(self.declaration()?)
        };
        self.expect(b';')?;
        Ok(item)
    }

    fn parameters(&mut self) -> Result<Box<[Declaration]>> {
        if !self.eat(b'<')? {
            return Ok(Box::default());
        }
        self.list_until(b'>', Self::declaration).map(Vec::into)
    }

    fn declaration(&mut self) -> Result<Declaration> {
        let may_stay_open = self.eat_keyword(Keyword::Field)?;
        let ty = self.ty()?;
        let lacks_let = matches!(ty, Type::Named(_)) && self.sees(b"=")?;
        let name = self.ident().map_err(|error| {
            if lacks_let { error.help("a field is set with `let name = value;`") } else { error }
        })?;
        let value = if self.eat(b'=')? { Some(self.expr()?) } else { None };
        Ok(Declaration { ty, name, value, may_stay_open })
    }

    fn parents(&mut self) -> Result<Box<[Call]>> {
        if self.eat(b':')? { self.list(Self::parent) } else { Ok(Box::default()) }
    }

    fn parent(&mut self) -> Result<Call> {
        let name = self.ident()?;
        self.call(name)
    }

    pub fn ty(&mut self) -> Result<Type> {
        let rule: fn(&mut Self) -> Result<Type> = match *self.peek()? {
            Token::Name(_) => return self.ident().map(Type::Named),
            Token::Keyword(Keyword::Bit) => |_| Ok(Type::Bit),
            Token::Keyword(Keyword::Bits) => Self::width,
            Token::Keyword(Keyword::Dag) => |_| Ok(Type::Dag),
            Token::Keyword(Keyword::Int) => |_| Ok(Type::Int),
            Token::Keyword(Keyword::List) => {
                |parser| Ok(Type::List(Box::new(parser.type_argument()?)))
            }
            Token::Keyword(Keyword::String) => |_| Ok(Type::String),
            _ => return self.expected("a type"),
        };
        self.next()?;
        self.nested(rule)
    }

    pub fn type_argument(&mut self) -> Result<Type> {
        self.expect(b'<')?;
        let ty = self.ty()?;
        self.expect(b'>')?;
        Ok(ty)
    }

    fn width(&mut self) -> Result<Type> {
        self.expect(b'<')?;
        let width = match *self.peek()? {
            Token::Int(width) if let Ok(width) = usize::try_from(width) => width,
            _ => return self.expected("a number of bits"),
        };
        limits::check_list(width, self.next()?.span)?;
        self.expect(b'>')?;
        Ok(Type::Bits(width))
    }
}
