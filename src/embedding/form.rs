//! How values lie in a row of doubles, which is all that JavaScript reads and writes of them.

use std::marker::PhantomData;

#[cfg(test)]
use super::typescript::Kind;
use crate::data::{Color, Result};
use crate::pixel::{at_most, round_bits};
use crate::record::{Check, Rule};

/// One way in which a value crosses. Most types are their own.
pub trait Form {
    /// What Rust has.
    type Value;
    /// How many doubles it takes.
    const LENGTH: usize = 1;
    /// The rule of a field that states none.
    const RULE: Option<Rule> = None;

    /// Reads a field from the start of `numbers`.
    fn read_field(numbers: &[f64], check: &'static Check) -> Result<Self::Value>;

    /// Writes a value at the start of `numbers`.
    fn write(value: &Self::Value, numbers: &mut [f64]);

    /// Reads a value from the start of `numbers`, and refuses the first field that breaks its rule.
    #[inline(always)]
    fn read(numbers: &[f64]) -> Result<Self::Value> {
        Self::read_field(&numbers[..Self::LENGTH], &const { Check::new("a value", Self::RULE) })
    }

    /// What JavaScript has.
    #[cfg(test)]
    fn kind() -> Kind;
}

/// Implements [`Form`] for what takes one double.
macro_rules! single {
    ($($form:ty: $value:ty, $kind:ident, $rule:expr, $read:expr, $write:expr;)*) => {$(
        impl Form for $form {
            type Value = $value;
            const RULE: Option<Rule> = $rule;

            #[inline(always)]
            fn read_field(numbers: &[f64], check: &'static Check) -> Result<$value> {
                check.passes(numbers[0]).map($read)
            }

            fn write(value: &$value, numbers: &mut [f64]) {
                numbers[0] = $write(*value);
            }

            #[cfg(test)]
            fn kind() -> Kind {
                Kind::$kind
            }
        }
    )*};
}

/// A count that may be given with a fraction.
#[derive(Debug)]
pub struct RoundedDown;
/// A coordinate, rounded to a whole pixel.
#[derive(Debug)]
pub struct Place;
/// A size, rounded to whole pixels. Less than 0 is 0.
#[derive(Debug)]
pub struct Extent;

/// As `Math.round`. Past 1e9 either way, it is 1e9.
#[inline(always)]
fn nearest_pixel(number: f64) -> i32 {
    let above = number.ceil();
    round_bits((if above - 0.5 > number { above - 1.0 } else { above }).clamp(-1e9, 1e9)) as i32
}

single! {
    f64: f64, Number, None, f64::from, f64::from;
    bool: bool, Boolean, None, |number| number != 0.0, f64::from;
    i32: i32, Number, Some(Rule::FINITE), |number| number as i32, f64::from;
    u32: u32, Number, Some(Rule::whole(0, u32::MAX, "a whole number from 0 to 4294967295")), round_bits, f64::from;
    RoundedDown: u32, Number, Some(Rule::NOT_NEGATIVE), |number| round_bits(at_most(number.floor(), u32::MAX.into())), f64::from;
    Place: i32, Number, Some(Rule::FINITE), nearest_pixel, f64::from;
    Extent: u32, Number, Some(Rule::FINITE), |number| nearest_pixel(number).max(0) as u32, f64::from;
    // Signed, as JavaScript's bit operators give it.
    Color: Color, Color, None, |number| Color::from_pixel(number as i32 as u32), |color: Color| f64::from(color.pixel() as i32);
}

/// Whether there is a value, and then the value.
impl<T: Form> Form for Option<T> {
    type Value = Option<T::Value>;
    const LENGTH: usize = 1 + T::LENGTH;
    const RULE: Option<Rule> = T::RULE;

    #[inline(always)]
    fn read_field(numbers: &[f64], check: &'static Check) -> Result<Self::Value> {
        if numbers[0] == 0.0 { Ok(None) } else { T::read_field(&numbers[1..], check).map(Some) }
    }

    fn write(value: &Self::Value, numbers: &mut [f64]) {
        numbers[0] = value.is_some().into();
        value.iter().for_each(|value| T::write(value, &mut numbers[1..]));
    }

    #[cfg(test)]
    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }
}

/// Implements [`Form`] for a wrapper that changes only what JavaScript has.
macro_rules! wrapper {
    ($(#[$note:meta])* $name:ident where Value: $bound:path, $kind:expr) => {
        $(#[$note])*
        #[derive(Debug)]
        pub struct $name<T>(PhantomData<T>);

        impl<T: Form<Value: $bound>> Form for $name<T> {
            type Value = T::Value;
            const LENGTH: usize = T::LENGTH;

            #[inline(always)]
            fn read_field(numbers: &[f64], check: &'static Check) -> Result<T::Value> {
                T::read_field(numbers, check)
            }

            fn write(value: &T::Value, numbers: &mut [f64]) {
                T::write(value, numbers);
            }

            #[cfg(test)]
            fn kind() -> Kind {
                $kind
            }
        }
    };
}

wrapper! {
    /// A record whose fields JavaScript has among those of the record that holds it.
    Flat where Value: Sized, Kind::Flat(Box::new(T::kind()))
}
wrapper! {
    /// A record in which JavaScript may leave out any field, to get its default.
    Options where Value: Default, T::kind().with_defaults::<T>(&Default::default())
}

/// As [`Flat`], for fields that mostly keep their defaults. One more double says whether any differs, and if none does,
/// JavaScript need not write them nor Rust read them. It is the last field of its record.
#[derive(Debug)]
pub struct Rare<T>(PhantomData<T>);

impl<T: Form> Rare<T> {
    /// Whether any field of the value at the start of `numbers` differs.
    #[inline(always)]
    pub fn is_given(numbers: &[f64]) -> bool {
        numbers[T::LENGTH] != 0.0
    }
}

impl<T: Form<Value: Default>> Form for Rare<T> {
    type Value = T::Value;
    const LENGTH: usize = T::LENGTH + 1;

    #[inline(always)]
    fn read_field(numbers: &[f64], check: &'static Check) -> Result<T::Value> {
        if Self::is_given(numbers) { T::read_field(numbers, check) } else { Ok(Default::default()) }
    }

    fn write(value: &T::Value, numbers: &mut [f64]) {
        T::write(value, numbers);
        numbers[T::LENGTH] = 1.0;
    }

    #[cfg(test)]
    fn kind() -> Kind {
        Kind::Rare(Box::new(Options::<T>::kind()))
    }
}

/// An enum that JavaScript has as strings, and passes as a place among them.
pub trait Choice: Copy + 'static {
    /// The variants in their order.
    const ALL: &[Self];

    /// The variant at a place. One past the end is the last.
    fn at(place: usize) -> Self {
        Self::ALL[place.min(Self::ALL.len() - 1)]
    }
}

/// Gives an enum's variants their strings, and names the list of them. With `enum`, it declares the enum too.
macro_rules! choices {
    ($(#[$note:meta])* enum $name:ident as $list:literal { $($variant:ident = $word:literal,)* }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = $word] $variant,)*
        }
        $crate::embedding::choices!($name as $list { $($variant = $word,)* });
    };
    ($name:ident as $list:literal { $($variant:ident = $word:literal,)* }) => {
        impl $crate::embedding::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl $crate::embedding::Form for $name {
            type Value = Self;

            #[inline(always)]
            fn read_field(numbers: &[f64], _: &'static $crate::record::Check) -> $crate::Result<Self> {
                Ok($crate::embedding::Choice::at($crate::pixel::round_bits(numbers[0]) as usize))
            }

            fn write(value: &Self, numbers: &mut [f64]) {
                // A variant that the list lacks stops the build here.
                let ($(Self::$variant)|*) = value;
                let all = <Self as $crate::embedding::Choice>::ALL;
                numbers[0] = all.iter().take_while(|&variant| variant != value).count() as f64;
            }

            #[cfg(test)]
            fn kind() -> $crate::embedding::typescript::Kind {
                $crate::embedding::typescript::Kind::Choice($list, &[$($word),*])
            }
        }
    };
}
pub(crate) use choices;

/// Lets a struct cross, from a `name: Form => rule` for every field. With `struct`, it declares the struct too.
macro_rules! fields {
    (
        $(#[$note:meta])* struct $name:ident in $prefix:literal {
            $($(#[$field_note:meta])* $field:ident: $form:ty $(=> $rule:expr)?,)*
        }
    ) => {
        $(#[$note])*
        #[derive(Debug)]
        pub struct $name {
            $($(#[$field_note])* $field: <$form as $crate::embedding::Form>::Value,)*
        }
        $crate::embedding::fields!($name in $prefix { $($field: $form $(=> $rule)?,)* });
    };
    ($name:ident in $prefix:literal { $($field:ident: $form:ty $(=> $rule:expr)?,)* }) => {
        const _: () = {
            use $crate::embedding::{Form, first};
            use $crate::record::Check;

            impl Form for $name {
                type Value = Self;
                const LENGTH: usize = 0 $(+ <$form>::LENGTH)*;

                #[inline(always)]
                fn read_field(numbers: &[f64], _: &'static Check) -> $crate::Result<Self> {
                    let mut end = 0;
                    Ok(Self {$(
                        $field: {
                            end += <$form>::LENGTH;
                            let check = &const {
                                Check::new(concat!($prefix, stringify!($field)), first!($(Some($rule),)? <$form>::RULE,))
                            };
                            <$form>::read_field(&numbers[end - <$form>::LENGTH..end], check)?
                        },
                    )*})
                }

                fn write(value: &Self, numbers: &mut [f64]) {
                    let mut end = 0;
                    $(
                        end += <$form>::LENGTH;
                        <$form>::write(&value.$field, &mut numbers[end - <$form>::LENGTH..end]);
                    )*
                }

                #[cfg(test)]
                fn kind() -> $crate::embedding::typescript::Kind {
                    use $crate::embedding::typescript::{Field, Kind};
                    let fields = vec![$(
                        Field::new::<$form>($prefix, stringify!($field), first!($(Some($rule),)? <$form>::RULE,))
                    ),*];
                    Kind::Record(fields)
                }
            }
        };
    };
}
pub(crate) use fields;

/// The first of some types or expressions, by which a macro prefers an optional part to its fallback.
macro_rules! first {
    (type $first:ty, $($rest:tt)*) => {
        $first
    };
    ($first:expr, $($rest:tt)*) => {
        $first
    };
}
pub(crate) use first;
