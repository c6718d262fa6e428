//! The read-back of whole sentences.
