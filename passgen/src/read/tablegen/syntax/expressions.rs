//! This part of the parser reads TableGen's values.

use super::Operator;
use super::lexer::Token;
use super::parser::Parser;
use super::strings::unescape;
use super::tree::{Argument, Call, Expr, ExprKind, Ident, Labelled, Literal, Operation, Piece};
use crate::read::tablegen::{Error, Result, limits};
use crate::source::Span;

/// What a `{` after a value starts.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Bits,
    Body,
}

impl Parser<'_> {
    pub fn expr(&mut self) -> Result<Expr> {
        self.paste(Brace::Bits)
    }

    pub fn record_name(&mut self) -> Result<Option<Expr>> {
        if self.sees(b":;{")? { Ok(None) } else { self.paste(Brace::Body).map(Some) }
    }

    fn paste(&mut self, brace: Brace) -> Result<Expr> {
        let first = self.nested(|parser| parser.suffixed(brace))?;
        if !self.sees(b"#")? {
            return Ok(first);
        }
        let start = first.span;
        let mut parts = vec![first];
        while self.eat(b'#')? && !self.sees(b":;{")? {
            parts.push(self.nested(|parser| parser.suffixed(Brace::Body))?);
        }
        Ok(self.since(start).holding(ExprKind::Paste(parts.into())))
    }

    fn suffixed(&mut self, brace: Brace) -> Result<Expr> {
        let start = self.peek()?.span;
        let mut kind = self.simple()?;
        loop {
            let expr = self.since(start).holding(kind);
            let Token::Mark(mark @ (b'.' | b'[' | b'{')) = *self.peek()? else { return Ok(expr) };
            if mark == b'{' && brace == Brace::Body {
                return Ok(expr);
            }
            self.next()?;
            kind = match mark {
                b'.' => ExprKind::Field(Box::new(expr), self.ident()?),
                b'[' => self.subscript(Box::new(expr))?,
                _ => ExprKind::BitSlice(Box::new(expr), self.list_until(b'}', Self::piece)?.into()),
            };
            self.deepen()?;
        }
    }

    /// `list[i]` is an element, and `list[i,]` a list of one.
    fn subscript(&mut self, list: Box<Expr>) -> Result<ExprKind> {
        let piece = self.piece()?;
        if piece.last.is_none() && self.eat(b']')? {
            return Ok(ExprKind::Element(list, Box::new(piece.first)));
        }
        let mut pieces = vec![piece];
        if self.eat(b',')? {
            pieces.extend(self.list_until(b']', Self::piece)?);
        } else {
            self.expect(b']')?;
        }
        Ok(ExprKind::Slice(list, pieces.into()))
    }

    pub fn piece(&mut self) -> Result<Piece> {
        let first = self.expr()?;
        let last = match *self.peek()? {
            Token::Ellipsis | Token::Mark(b'-') => {
                self.next()?;
                Some(self.expr()?)
            }
            // `1-3` is the tokens `1` and `-3`.
            Token::Int(negated @ ..=0) => {
                Some(self.next()?.span.holding(ExprKind::Int(negated.wrapping_neg())))
            }
            _ => None,
        };
        Ok(Piece { first, last })
    }

    fn simple(&mut self) -> Result<ExprKind> {
        let token = self.peek()?;
        if let Token::Keyword(_) | Token::Label | Token::Ellipsis | Token::End = *token {
            return self.expected("a value");
        }
        if matches!(*token, Token::Mark(mark) if !b"?{[(".contains(&mark)) {
            return self.expected("a value");
        }
        if let Token::Name(_) = *token {
            let name = self.ident()?;
            return Ok(if self.sees(b"<")? {
                ExprKind::Instance(Box::new(self.call(name)?))
            } else {
                ExprKind::Name(*name)
            });
        }
        let span = self.next()?.span;
        Ok(match *token {
            Token::Int(value) => ExprKind::Int(value),
            Token::Binary => {
                limits::check_list(span.bytes().len() - 2, span)?;
                let digits = self.input.text(span)[2..].bytes();
                let bit = |digit| span.holding(ExprKind::Int(i64::from(digit == b'1')));
                ExprKind::Bits(digits.map(bit).collect())
            }
            Token::String => self.strings(span)?,
            Token::Code => ExprKind::String(Literal::default()),
            Token::Operator(operator) => self.operation(operator, span)?,
            Token::Mark(b'{') => ExprKind::Bits(self.list_until(b'}', Self::expr)?.into()),
            Token::Mark(b'[') => {
                let items = self.list_until(b']', Self::expr)?.into();
                let ty = if self.sees(b"<")? { Some(self.type_argument()?) } else { None };
                ExprKind::List(items, ty.map(Box::new))
            }
            Token::Mark(b'(') => self.dag()?,
            _ => ExprKind::Unset,
        })
    }

    /// Neighbouring literals are one string.
    fn strings(&mut self, first: Span) -> Result<ExprKind> {
        if *self.peek()? != Token::String {
            return Ok(ExprKind::String(Literal::default()));
        }
        let mut text = unescape(self.input.text(first));
        while *self.peek()? == Token::String {
            let span = self.next()?.span;
            text += &unescape(self.input.text(span));
        }
        Ok(ExprKind::String(Literal::joined(text, self.since(first))))
    }

    pub fn call(&mut self, name: Ident) -> Result<Call> {
        let arguments =
            if self.eat(b'<')? { self.list_until(b'>', Self::argument)? } else { Vec::new() };
        Ok(Call { name, arguments: arguments.into() })
    }

    fn argument(&mut self) -> Result<Argument> {
        let value = self.expr()?;
        let name = match &*value {
            ExprKind::Name(name) if self.eat(b'=')? => *name,
            ExprKind::String(name) if self.eat(b'=')? => {
                self.input.library.names.intern(&name.get(value.span, self.input.sources).text)
            }
            _ => return Ok(Argument { name: None, value }),
        };
        Ok(Argument { name: Some(value.span.holding(name)), value: self.expr()? })
    }

    fn dag(&mut self) -> Result<ExprKind> {
        let mut items = vec![self.labelled()?];
        items.extend(self.list_until(b')', Self::labelled)?);
        Ok(ExprKind::Dag(items.into()))
    }

    fn labelled(&mut self) -> Result<Labelled> {
        let first = self.peek()?;
        let value = if *first == Token::Label {
            first.span.holding(ExprKind::Unset)
        } else {
            let value = self.expr()?;
            if !self.eat(b':')? {
                return Ok((value, None));
            }
            value
        };
        if *self.peek()? != Token::Label {
            return self.expected("a `$name`");
        }
        Ok((value, Some(self.next()?.span.holding(Literal::default()))))
    }

    fn operation(&mut self, operator: Operator, span: Span) -> Result<ExprKind> {
        let has_type =
            operator.needs_type() || operator == Operator::GetDagOp && self.sees(b"<")?;
        let ty = if has_type { Some(self.type_argument()?) } else { None };
        self.expect(b'(')?;
        let mut operands = if operator == Operator::Cond {
            self.list_until(b')', Self::case)?.into_iter().flatten().collect()
        } else {
            self.list_until(b')', Self::expr)?
        };
        if !operator.arity().contains(&operands.len()) {
            let (name, found) = (operator.name(), operands.len());
            let wanted = match operator.arity().into_inner() {
                (1, 1) => "1 operand".to_owned(),
                (least, usize::MAX) => format!("{least} operands or more"),
                (least, most) if least == most => format!("{least} operands"),
                (least, most) => format!("{least} to {most} operands"),
            };
            return Err(Error::new(span, format!("`{name}` takes {wanted}, not {found}")));
        }
        let variables = operands.drain(operator.variables()).map(|operand| match *operand {
            ExprKind::Name(name) => Ok(name),
            _ => Err(Error::new(operand.span, "expected the name of a variable")),
        });
        let variables = variables.collect::<Result<_>>()?;
        let operands = operands.into();
        Ok(ExprKind::Operation(Box::new(Operation { operator, ty, variables, operands })))
    }

    fn case(&mut self) -> Result<[Expr; 2]> {
        let condition = self.expr()?;
        self.expect(b':')?;
        Ok([condition, self.expr()?])
    }
}
