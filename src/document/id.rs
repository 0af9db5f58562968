//! Identifiers of nodes and of their ports.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The identifier of a node, unique in its effect. It can be any string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodeId(pub String);

/// A port of a node, serialized as `node.port`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PortRef {
    pub node: NodeId,
    pub port: String,
}

/// The string has no dot to separate the node from the port.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid port reference {0:?}; expected \"node.port\"")]
pub struct ParsePortRefError(pub String);

impl From<&str> for NodeId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PortRef {
    pub fn new(node: &NodeId, port: &str) -> Self {
        Self { node: node.clone(), port: port.into() }
    }
}

impl TryFrom<String> for PortRef {
    type Error = ParsePortRefError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // A node id can contain dots; a port name cannot.
        match text.rsplit_once('.') {
            Some((node, port)) => Ok(Self::new(&node.into(), port)),
            None => Err(ParsePortRefError(text)),
        }
    }
}

impl From<PortRef> for String {
    fn from(port: PortRef) -> Self {
        format!("{}.{}", port.node, port.port)
    }
}
