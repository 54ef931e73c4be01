//! Level files: their loading, their mistakes, their limits and their manual.

mod built_in;
