//! `formulas` compares the bounds with closed-form values, and `properties` with a brute-force simulation.

mod formulas;
mod properties;
mod simulation;
