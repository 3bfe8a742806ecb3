//! The boilerplate of wrapping a register.

/// Methods whose bodies are intrinsics that touch no memory.
#[allow(unused_macros)]
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $n:ident: usize>)? ($($parameter:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $n: usize>)? ($($parameter)*) -> $output {
            // SAFETY: an instruction set's vectors come into use only through a `Simd` that proves its level.
            unsafe { $body }
        }
    )*};
}

/// Defines a vector of `$lane`s in a `$register`, with an intrinsic for each operator.
#[allow(unused_macros)]
macro_rules! vector {
    ($name:ident($register:ty) of $lane:ty: $and:ident $or:ident $xor:ident $add:ident $sub:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($register);

        vector!(@operators $name: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor, Add add $add, Sub sub $sub);

        impl super::isa::Lanes<$lane> for $name {}

        impl AsRef<[$lane]> for $name {
            #[inline(always)]
            fn as_ref(&self) -> &[$lane] {
                // SAFETY: a register is just so many lanes, more strictly aligned, and any bits are valid in both.
                unsafe { std::slice::from_raw_parts((&raw const self.0).cast(), size_of::<Self>() / size_of::<$lane>()) }
            }
        }

        impl AsMut<[$lane]> for $name {
            #[inline(always)]
            fn as_mut(&mut self) -> &mut [$lane] {
                // SAFETY: as for `as_ref`.
                unsafe { std::slice::from_raw_parts_mut((&raw mut self.0).cast(), size_of::<Self>() / size_of::<$lane>()) }
            }
        }
    };
    (@operators $name:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $name {
            type Output = Self;

            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
    )*};
}

/// Gives a vector of words `<<` and `>>`, from the expression for each.
#[allow(unused_macros)]
macro_rules! shifts {
    ($name:ident: |$words:ident, $places:ident| $left:expr, $right:expr) => {
        shifts!($name: Shl shl |$words, $places| $left);
        shifts!($name: Shr shr |$words, $places| $right);
    };
    ($name:ident: $operator:ident $method:ident |$words:ident, $places:ident| $body:expr) => {
        impl std::ops::$operator<usize> for $name {
            type Output = Self;

            intrinsics! {
                fn $method(self, places: usize) -> Self {
                    let ($words, $places) = (self.0, places as i64);
                    Self($body)
                }
            }
        }
    };
}
