//! The General Roman Calendar, and the phrases that name its days.
