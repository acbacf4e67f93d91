//! Holds other servers, and recorded traffic, to the contract.
