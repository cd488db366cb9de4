//! A game's own values for a level or a collection.

use std::collections::HashSet;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Pairs of a key and a text, in the order given. No key is repeated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data(Vec<(String, String)>);

impl Data {
    /// Fails with the first key that is repeated, if there is one.
    pub fn new(pairs: Vec<(String, String)>) -> Result<Self, String> {
        let mut keys = HashSet::new();
        match pairs.iter().find(|(key, _)| !keys.insert(key)) {
            Some((key, _)) => Err(key.clone()),
            None => Ok(Self(pairs)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut String)> {
        self.0.iter_mut().map(|(key, value)| (key.as_str(), value))
    }

    /// Adds a pair if its key is new. Says whether the pair is now there.
    pub fn add(&mut self, key: &str, value: &str) -> bool {
        if self.get(key).is_none() {
            self.0.push((key.to_owned(), value.to_owned()));
        }
        self.get(key) == Some(value)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder)
    }
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of texts")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Data, A::Error> {
        let pairs =
            std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?;
        Data::new(pairs).map_err(|key| A::Error::custom(format!("the data has {key:?} twice")))
    }
}
