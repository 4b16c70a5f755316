//! Detects and selects the vector instructions that the lane engine runs on.

use std::fmt;
use std::str::FromStr;

/// A set of vector instructions for [`Engine::Lanes`](crate::Engine::Lanes) to run on.
///
/// A back end works on one puzzle in each of its *lanes*. All back ends give the same answers and
/// differ only in speed. The fastest is chosen by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// 128 lanes on any CPU: SSE2 on x86, plain code elsewhere.
    Portable,
    /// 256 lanes on x86 since Haswell and Zen.
    Avx2,
    /// AVX-512 at the width that is faster on this CPU: 512 lanes on Intel since the Skylake Xeons
    /// and on AMD since Zen 5, and 256 on Zen 4.
    Avx512,
    /// 128 lanes on 64-bit Arm.
    Neon,
    /// AVX-512 with 256 lanes, even on a CPU where 512 are faster.
    Avx512Narrow,
    /// AVX-512 with 512 lanes, even on a CPU where 256 are faster. A [`Grid`](crate::Grid) that is
    /// not a classic puzzle still gets 256, since more would not fit in the cache.
    Avx512Wide,
}

/// The error for a back end that this CPU cannot run, or for a name that no back end has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU has no back end {0:?}; it has {names}", names = available_names())]
pub struct UnavailableBackend(String);

impl Backend {
    /// All back ends, ordered so that the last one that a CPU can run is its fastest.
    const ALL: [Backend; 6] = [
        Backend::Portable,
        Backend::Avx2,
        Backend::Avx512Narrow,
        Backend::Avx512Wide,
        Backend::Avx512,
        Backend::Neon,
    ];

    /// Returns the fastest back end that this CPU can run.
    pub fn detect() -> Backend {
        Backend::available().last().expect("every CPU has the portable back end")
    }

    /// Lists the back ends that this CPU can run.
    pub fn available() -> impl Iterator<Item = Backend> {
        Backend::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// Returns the name that the command line and [`FromStr`] accept, such as `avx2`.
    pub const fn name(self) -> &'static str {
        match self {
            Backend::Portable => "portable",
            Backend::Avx2 => "avx2",
            Backend::Avx512 => "avx512",
            Backend::Neon => "neon",
            Backend::Avx512Narrow => "avx512-256",
            Backend::Avx512Wide => "avx512-512",
        }
    }

    /// Returns this back end, or an error if the CPU cannot run it.
    pub(super) fn checked(self) -> Result<Backend, UnavailableBackend> {
        self.name().parse()
    }

    /// Resolves [`Backend::Avx512`] to its narrow or wide form, whichever is faster on this CPU.
    /// Other back ends are returned unchanged.
    pub(super) fn with_width(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 if super::lanes::avx512::prefers_narrow() => Backend::Avx512Narrow,
            Backend::Avx512 => Backend::Avx512Wide,
            other => other,
        }
    }

    fn is_available(self) -> bool {
        with_backend!(self, _zero => true, else false)
    }
}

/// Evaluates `$body` with `$zero` bound to the back end's all-zero plane, whose type selects the
/// vector code. Evaluates `$otherwise` instead if this CPU cannot run the back end.
macro_rules! with_backend {
    ($backend:expr, $zero:ident => $body:expr) => {
        with_backend!($backend, $zero => $body, else unreachable!("a solver checks its back end"))
    };
    ($backend:expr, $zero:ident => $body:expr, else $otherwise:expr) => {{
        use fearless_simd::{SimdBase as _, *};
        macro_rules! on {
            ($simd:expr, $vector:ident) => {
                $simd.map(|simd| {
                    let $zero = $vector::splat(simd, 0);
                    $body
                })
            };
        }
        let result = match $backend.with_width() {
            #[cfg(target_arch = "x86_64")]
            Backend::Portable => on!(Level::new().as_sse2(), u8x16),
            #[cfg(not(target_arch = "x86_64"))]
            Backend::Portable => on!(Some(Fallback::new()), u8x16),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => on!(Level::new().as_avx2(), u8x32),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Narrow => {
                $crate::solver::lanes::avx512::Narrow::detect().map(|$zero| $body)
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Wide => $crate::solver::lanes::avx512::Wide::detect().map(|$zero| $body),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => on!(Level::new().as_neon(), u8x16),
            _ => None,
        };
        result.unwrap_or_else(|| $otherwise)
    }};
}
pub(super) use with_backend;

fn available_names() -> String {
    Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Backend {
    type Err = UnavailableBackend;

    /// Reads `auto`, or the name of a back end that this CPU has.
    fn from_str(name: &str) -> Result<Backend, UnavailableBackend> {
        if name == "auto" {
            return Ok(Backend::detect());
        }
        let found = Backend::available().find(|backend| backend.name() == name);
        found.ok_or_else(|| UnavailableBackend(name.to_owned()))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
