//! Uses the instructions that this processor has beyond those of the build's baseline.
#![allow(unsafe_code)]

/// Runs `work`, in a copy compiled for newer bit and vector instructions if the processor has them.
///
/// Only code that is inlined into `work` gains, and `work` should be `#[inline(always)]` itself.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        use std::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: the processor has every feature that `modern` enables.
            return unsafe { modern(work) };
        }
    }
    work()
}
