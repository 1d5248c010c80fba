//! Structs whose fields each state their type, their default and their rule once.

use crate::data::{Error, Result};

/// The numbers that a field takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub(crate) least: f64,
    pub(crate) most: f64,
    pub(crate) is_whole: bool,
    /// What follows "must be" in a refusal.
    pub(crate) wording: &'static str,
}

impl Rule {
    pub(crate) const FINITE: Self = Self::within(f64::MIN, f64::MAX, "a finite number");
    pub(crate) const NOT_NEGATIVE: Self = Self::within(0.0, f64::MAX, "finite and at least 0");
    pub(crate) const FRACTION: Self = Self::within(0.0, 1.0, "from 0 to 1");
    pub(crate) const COUNT: Self = Self::whole(1, u32::MAX, "a whole number from 1 to 4294967295");

    pub(crate) const fn within(least: f64, most: f64, wording: &'static str) -> Self {
        Self { least, most, is_whole: false, wording }
    }

    pub(crate) const fn whole(least: u32, most: u32, wording: &'static str) -> Self {
        Self { least: least as f64, most: most as f64, is_whole: true, wording }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, value: f64) -> bool {
        value >= self.least && value <= self.most && (!self.is_whole || value == value.floor())
    }
}

/// A field's rule, with its refusal ready made.
#[derive(Debug)]
pub struct Check {
    pub(crate) rule: Option<Rule>,
    refusal: (&'static str, &'static str),
}

impl Check {
    pub(crate) const fn new(field: &'static str, rule: Option<Rule>) -> Self {
        Self { rule, refusal: (field, if let Some(rule) = rule { rule.wording } else { "" }) }
    }

    #[inline(always)]
    pub(crate) fn passes(&'static self, value: f64) -> Result<f64> {
        match &self.rule {
            Some(rule) if !rule.holds(value) => Err(Error::Invalid(&self.refusal)),
            _ => Ok(value),
        }
    }
}

/// Declares a struct whose fields are each `name: Type = default => rule`, where the rule may be left out.
///
/// It gets `DEFAULT`, and `check`, whose refusals name a field after the prefix that follows `in`. The package gets its
/// fields too: a field crosses as its type does, or as the [form](crate::embedding::Form) that follows `as`.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident in $prefix:literal {$(
            $(#[$note:meta])*
            $access:vis $field:ident: $type:ty $(as $form:ty)? = $default:expr $(=> $rule:expr)?,
        )*}
    ) => {
        $(#[$attribute])*
        $visibility struct $name {$(
            $(#[$note])*
            $access $field: $type,
        )*}

        #[allow(dead_code, reason = "not every record needs both")]
        impl $name {
            pub(crate) const DEFAULT: Self = Self { $($field: $default,)* };

            pub(crate) fn check(&self) -> $crate::data::Result<()> {
                $($(
                    let check = &const { $crate::record::Check::new(concat!($prefix, stringify!($field)), Some($rule)) };
                    check.passes(self.$field.into())?;
                )?)*
                Ok(())
            }
        }

        #[cfg(any(feature = "embedding", test))]
        $crate::embedding::fields!($name in $prefix {$(
            $field: $crate::embedding::first!(type $($form,)? $type,) $(=> $rule)?,
        )*});
    };
}
pub(crate) use record;
