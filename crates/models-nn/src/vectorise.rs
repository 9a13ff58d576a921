/// Compiles `work` for each set of vector instructions, and runs the best that the processor has.
///
/// Only what is inlined gains, so the closure must be `#[inline(always)]`. This bound keeps it a
/// plain `FnOnce`; handed straight to pulp, it would be called through a shim that is not inlined.
#[inline(always)]
pub(crate) fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}
