//! The 9×9 kernel by itself. The engines are compared in `quadrille-sudoku`.
#![cfg(feature = "nine")]

mod count;
mod portable;
