//! The kernels by themselves. The engines are compared in `quadrille-sudoku`.

#[cfg(feature = "nine")]
mod count;
mod domains;
#[cfg(feature = "nine")]
mod portable;
