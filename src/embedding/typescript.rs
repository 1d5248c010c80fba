//! Writes TypeScript that reads and writes records. [`package`] says which, and keeps `js/generated` current.

// The test needs files, and so does not run as wasm.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

#[cfg(not(target_arch = "wasm32"))]
mod package;

use super::sprites::READ;
use super::{Form, MAILBOX, camel_case};
use crate::record::Rule;

/// What JavaScript has for a value.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Any number that its field's rule allows.
    Number,
    /// True or false.
    Boolean,
    /// A `Color`.
    Color,
    /// One of a list of strings, with the list's name.
    Choice(&'static str, &'static [&'static str]),
    /// A value, or null or undefined.
    Optional(Box<Kind>),
    /// An object.
    Record(Vec<Field>),
    /// A record whose fields count among those of the record that holds it.
    Flat(Box<Kind>),
    /// The same, with each field's default, and then whether any differs from it. If none does, none is written.
    Rare(Box<Kind>),
}

/// A field of a record.
#[derive(Clone, Debug)]
pub struct Field {
    name: String,
    /// What a refusal calls it.
    label: String,
    kind: Kind,
    length: usize,
    rule: Option<Rule>,
    /// Its value where it is left out, as source text.
    default: Option<String>,
}

impl Field {
    pub(crate) fn new<T: Form>(prefix: &str, name: &str, rule: Option<Rule>) -> Self {
        let name = camel_case(name);
        Self { label: format!("{prefix}{name}"), name, kind: T::kind(), length: T::LENGTH, rule, default: None }
    }

    /// The variable that holds it, once it is taken out of `object`.
    fn variable(&self, object: &str) -> String {
        camel_case(&format!("{object}_{}", self.name))
    }
}

impl Kind {
    /// The same record, with each field's default taken from `value`.
    pub(crate) fn with_defaults<T: Form>(&self, value: &T::Value) -> Self {
        let mut numbers = vec![0.0; T::LENGTH];
        T::write(value, &mut numbers);
        let with_default =
            |(at, field): (usize, Field)| Field { default: Some(field.kind.literal(&numbers[at..])), ..field };
        Self::Record(self.fields().into_iter().map(with_default).collect())
    }

    /// A record's fields as JavaScript has them, each with its offset.
    fn fields(&self) -> Vec<(usize, Field)> {
        let Self::Record(fields) = self else { panic!("{self:?} is not a record") };
        let (mut all, mut at) = (Vec::new(), 0);
        for field in fields {
            match &field.kind {
                Self::Flat(inner) => all.extend(inner.fields().into_iter().map(|(offset, field)| (at + offset, field))),
                Self::Rare(inner) => all.extend(
                    inner.fields().into_iter().map(|(offset, field)| (at + offset, Field { default: None, ..field })),
                ),
                _ => all.push((at, field.clone())),
            }
            at += field.length;
        }
        all
    }

    /// An object literal or type, whose members `member` writes.
    fn members(&self, member: impl Fn(usize, &Field) -> String) -> String {
        format!("{{ {} }}", self.fields().iter().map(|(at, field)| member(*at, field)).collect::<Vec<_>>().join(", "))
    }

    fn type_name(&self) -> String {
        match self {
            Self::Number => "number".into(),
            Self::Boolean => "boolean".into(),
            Self::Color => "Color".into(),
            Self::Choice(list, _) => format!("(typeof constants.{list})[number]"),
            // A caller writes such an object, and may leave out of it what can be null.
            Self::Optional(inner) if matches!(**inner, Self::Record(_)) => {
                let member = |_, Field { name, kind, default, .. }: &Field| {
                    let mark = if matches!(kind, Self::Optional(_)) || default.is_some() { "?" } else { "" };
                    format!("{name}{mark}: {}", kind.type_name())
                };
                format!("{} | null", inner.members(member))
            }
            Self::Optional(inner) => format!("{} | null", inner.type_name()),
            Self::Record(_) | Self::Flat(_) | Self::Rare(_) => self.members(|_, Field { name, kind, default, .. }| {
                format!("{name}{}: {}", if default.is_some() { "?" } else { "" }, kind.type_name())
            }),
        }
    }

    /// The value at the start of `numbers`, as source text.
    fn literal(&self, numbers: &[f64]) -> String {
        match self {
            Self::Number => number(numbers[0]),
            Self::Boolean => (numbers[0] != 0.0).to_string(),
            Self::Color => color(numbers[0] as i32 as u32),
            Self::Choice(_, words) => format!("'{}'", words[numbers[0] as usize]),
            Self::Optional(_) if numbers[0] == 0.0 => "null".into(),
            Self::Optional(inner) => inner.literal(&numbers[1..]),
            Self::Record(_) | Self::Flat(_) | Self::Rare(_) => {
                self.members(|at, field| format!("{}: {}", field.name, field.kind.literal(&numbers[at..])))
            }
        }
    }

    /// An expression that reads the value at an offset.
    fn reading(&self, at: usize) -> String {
        let place = place(at);
        match self {
            Self::Number => place,
            Self::Boolean => format!("{place} !== 0"),
            Self::Color => format!("channelsOf({place})"),
            Self::Choice(list, _) => format!("constants.{list}[{place}]"),
            Self::Optional(inner) => format!("{place} === 0 ? null : {}", inner.reading(at + 1)),
            Self::Record(_) | Self::Flat(_) | Self::Rare(_) => {
                self.members(|offset, field| format!("{}: {}", field.name, field.kind.reading(at + offset)))
            }
        }
    }
}

fn place(at: usize) -> String {
    if at == 0 { "numbers[at]".into() } else { format!("numbers[at + {at}]") }
}

fn number(value: f64) -> String {
    match value {
        f64::MAX => "Number.MAX_VALUE".into(),
        f64::MIN => "-Number.MAX_VALUE".into(),
        _ => value.to_string().replace("inf", "Infinity"),
    }
}

fn color(pixel: u32) -> String {
    match pixel.swap_bytes() {
        0 => "'transparent'".into(),
        rgba if rgba & 255 == 255 => format!("{:#08x}", rgba >> 8),
        rgba => format!("'#{rgba:08x}'"),
    }
}

fn shouted(name: &str) -> String {
    let words =
        name.char_indices().flat_map(|(at, letter)| [(at > 0 && letter.is_uppercase()).then_some('_'), Some(letter)]);
    words.flatten().collect::<String>().to_uppercase()
}

/// What a writer takes, and what it checks.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    /// An object, of which it checks the types. Rust checks the rules, before the same call returns.
    Types,
    /// An object, of which it checks the rules too, because Rust reads it later.
    Rules,
    /// The same, and the object's name for refusals, which Rust does not know.
    Named,
    /// The fields as arguments, so that no object is made. It checks the rules too.
    Arguments,
}

/// A TypeScript module as it is written.
#[derive(Default)]
struct Module {
    text: String,
    depth: usize,
}

impl Module {
    fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with('}'));
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
        self.depth += usize::from(line.ends_with('{'));
    }

    fn constant(&mut self, name: &str, value: impl ToString) {
        self.line(format!("export const {name} = {};", value.to_string()));
    }

    fn list(&mut self, name: &str, words: &[&str]) {
        self.constant(name, format!("['{}'] as const", words.join("', '")));
    }

    /// The strings of a choice.
    fn choices<T: Form>(&mut self) {
        let Kind::Choice(list, words) = T::kind() else { panic!("not a choice") };
        self.list(list, words);
    }

    /// The names of a record's fields.
    fn names<T: Form>(&mut self, name: &str) {
        let fields = T::kind().fields();
        self.list(name, &fields.iter().map(|(_, field)| field.name.as_str()).collect::<Vec<_>>());
    }

    /// A class whose instances start as `value`.
    fn class<T: Form>(&mut self, name: &str, value: &T::Value) {
        self.line(format!("\nexport class {name} {{"));
        for (_, Field { name, kind, default, .. }) in T::kind().with_defaults::<T>(value).fields() {
            self.line(format!("{name}: {} = {};", kind.type_name(), default.unwrap()));
        }
        self.line("}");
    }

    /// `read<name>`, which gives a new object.
    fn reader<T: Form>(&mut self, name: &str) {
        assert!(T::LENGTH <= MAILBOX, "{name} is too long for the mailbox");
        self.line(format!("\nexport function read{name}(numbers: Float64Array, at: number) {{"));
        self.line(format!("return {};", T::kind().reading(0)));
        self.line("}");
    }

    /// `fill<name>`, which sets an object's fields.
    fn filler<T: Form>(&mut self, name: &str) {
        let kind = T::kind();
        let parameters = format!("numbers: Float64Array, at: number, into: {}", kind.type_name());
        self.line(format!("\nexport function fill{name}({parameters}): void {{"));
        for (at, field) in kind.fields() {
            self.line(format!("into.{} = {};", field.name, field.kind.reading(at)));
        }
        self.line("}");
    }

    /// `is<name>Read`, for a record of flat fields and rare ones: whether Rust has read it, and it still says the same.
    fn comparer<T: Form>(&mut self, name: &str) {
        let kind = T::kind();
        let Kind::Record(fields) = &kind else { panic!("{kind:?} is not a record") };
        let [Field { kind: Kind::Flat(flat), .. }, Field { kind: Kind::Rare(rare), .. }] = &fields[..] else {
            panic!("{name} has other fields")
        };
        let written =
            flat.fields().into_iter().map(|(at, it)| format!("given.{} === ({})", it.name, it.kind.reading(at)));
        let defaults =
            rare.fields().into_iter().map(|(_, it)| format!("given.{} === {}", it.name, it.default.unwrap()));
        let parameters = format!("numbers: Float64Array, at: number, given: {}", kind.type_name());
        self.line(format!("\nexport function is{name}Read({parameters}): boolean {{"));
        let tests = written.chain(defaults).collect::<Vec<_>>().join(" && ");
        self.line(format!("return {} === {READ} && {tests};", place(T::LENGTH - 1)));
        self.line("}");
    }

    /// `write<name>` and `<NAME>_LENGTH`. Each check is spelt out, since a call that is not inlined boxes its number.
    fn writer<T: Form>(&mut self, name: &str, writer: Writer) {
        assert!(T::LENGTH <= MAILBOX, "{name} is too long for the mailbox");
        let kind = T::kind();
        let parameters = match writer {
            Writer::Types | Writer::Rules => format!("given: {}", kind.type_name()),
            Writer::Named => format!("given: {}, field: string", kind.type_name()),
            Writer::Arguments => kind.type_name().trim_start_matches("{ ").strip_suffix(" }").unwrap().into(),
        };
        self.line("");
        self.constant(&format!("{}_LENGTH", shouted(name)), T::LENGTH);
        self.line(format!("export function write{name}(numbers: Float64Array, at: number, {parameters}): void {{"));
        if writer == Writer::Arguments {
            kind.fields().iter().for_each(|(at, field)| self.write(&field.name, &field.kind, *at, field, writer));
        } else {
            self.write_fields("given", &kind, 0, writer);
        }
        self.line("}");
    }

    /// It gets all the fields before it writes any, since a getter may itself use the mailbox.
    fn write_fields(&mut self, object: &str, kind: &Kind, at: usize, writer: Writer) {
        let pattern = kind.members(|_, field| {
            let default = field.default.as_ref().map_or(String::new(), |default| format!(" = {default}"));
            format!("{}: {}{default}", field.name, field.variable(object))
        });
        self.line(format!("const {pattern} = {object};"));
        self.write_variables(object, kind, at, writer);
    }

    fn write_variables(&mut self, object: &str, kind: &Kind, mut at: usize, writer: Writer) {
        let Kind::Record(fields) = kind else { panic!("{kind:?} is not a record") };
        // This comes first, so that a record that a refusal leaves half written does not pass for read.
        if let Some(Field { kind: Kind::Rare(_), .. }) = fields.last() {
            self.line(format!("{} = 0;", place(at + fields.iter().map(|field| field.length).sum::<usize>() - 1)));
        }
        for field in fields {
            match &field.kind {
                Kind::Flat(inner) => self.write_variables(object, inner, at, writer),
                Kind::Rare(inner) => {
                    let differs = |(_, it): (_, Field)| format!("{} !== {}", it.variable(object), it.default.unwrap());
                    let (differs, flag) = (inner.fields().into_iter().map(differs), place(at + field.length - 1));
                    self.line(format!("if ({}) {{", differs.collect::<Vec<_>>().join(" || ")));
                    self.line(format!("{flag} = 1;"));
                    self.write_variables(object, inner, at, writer);
                    self.line("}");
                }
                kind => self.write(&field.variable(object), kind, at, field, writer),
            }
            at += field.length;
        }
    }

    /// Checks the variable `value`, and writes it at an offset.
    fn write(&mut self, value: &str, kind: &Kind, at: usize, field: &Field, writer: Writer) {
        let label = if writer == Writer::Named {
            format!("`${{field}}.{}`", field.label)
        } else {
            format!("'{}'", field.label)
        };
        let place = place(at);
        match kind {
            Kind::Number => {
                self.line(format!("if (typeof {value} !== 'number') wrongType({label}, 'a number', {value});"));
                if let Some(Rule { least, most, is_whole, wording }) = field.rule.filter(|_| writer != Writer::Types) {
                    let whole = if is_whole { format!(" && Number.isInteger({value})") } else { String::new() };
                    let holds = format!("{value} >= {} && {value} <= {}{whole}", number(least), number(most));
                    self.line(format!("if (!({holds})) outOfRange({label}, {wording:?}, {value});"));
                }
                self.line(format!("{place} = {value};"));
            }
            Kind::Boolean => {
                let refusal = format!("wrongType({label}, 'true or false', {value})");
                self.line(format!("{place} = {value} === true ? 1 : {value} === false ? 0 : {refusal};"));
            }
            Kind::Color => self.line(format!("{place} = pixelOf({value}, {label});")),
            Kind::Choice(list, _) => self.line(format!("{place} = choice({value}, {label}, constants.{list});")),
            Kind::Optional(inner) => {
                self.line(format!("{place} = 0;"));
                self.line(format!("if ({value} !== undefined && {value} !== null) {{"));
                self.line(format!("{place} = 1;"));
                self.write(value, inner, at + 1, field, writer);
                self.line("}");
            }
            Kind::Record(_) | Kind::Flat(_) | Kind::Rare(_) => {
                self.line(format!(
                    "if (typeof {value} !== 'object' || {value} === null) wrongType({label}, 'an object', {value});"
                ));
                self.write_fields(value, kind, at, writer);
            }
        }
    }
}
