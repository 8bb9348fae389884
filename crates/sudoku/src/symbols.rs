//! How values are spelled.

use std::sync::Arc;

use crate::{Error, Shape};

#[rustfmt::skip]
const NUMBERS: [&str; Shape::MAX_SIZE] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18",
    "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32", "33", "34", "35", "36",
];

/// The names of the values from 1 up: any distinct words. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    size: usize,
    /// `None` stands for the numbers, which are too common to allocate.
    names: Option<Arc<[Box<str>]>>,
}

impl Symbols {
    /// Symbols with these names, which may not be empty or hold white space or control
    /// characters. There may be up to 36.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let names: Vec<Box<str>> = names.into_iter().map(|name| name.as_ref().into()).collect();
        let size = names.len();
        if size > Shape::MAX_SIZE {
            return Err(Error::BadSize(size));
        }
        for (at, name) in names.iter().enumerate() {
            if name.is_empty() || name.chars().any(|c| c.is_whitespace() || c.is_control()) {
                return Err(Error::BadSymbol(name.to_string()));
            } else if names[..at].contains(name) {
                return Err(Error::RepeatedSymbol(name.to_string()));
            }
        }
        let are_numbers = names.iter().zip(NUMBERS).all(|(name, number)| &**name == number);
        Ok(Self { size, names: (!are_numbers).then(|| names.into()) })
    }

    /// The numbers from 1 to `size`, or to 36 if that is less.
    pub fn numbers(size: usize) -> Self {
        Self { size: size.min(Shape::MAX_SIZE), names: None }
    }

    /// How many symbols there are.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The name of a value.
    ///
    /// # Panics
    /// If the value is not from 1 to the size.
    #[inline]
    pub fn name(&self, value: u8) -> &str {
        let at = usize::from(value).wrapping_sub(1);
        match &self.names {
            Some(names) => &names[at],
            None => NUMBERS[..self.size][at],
        }
    }

    /// The value that has exactly this name.
    pub fn value(&self, name: &str) -> Option<u8> {
        self.iter().position(|known| known == name).map(|at| at as u8 + 1)
    }

    /// The names, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (1..self.size as u8 + 1).map(|value| self.name(value))
    }
}
