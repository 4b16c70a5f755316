//! Finds the name of the processor, which every result carries.

use std::process::Command;

/// The processor's name as the system tells it, or else its architecture.
pub fn name() -> String {
    let linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(
            info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned(),
        )
    };
    let macos = || {
        let mut sysctl = cfg!(target_os = "macos").then(|| Command::new("/usr/sbin/sysctl"))?;
        String::from_utf8(sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?.stdout)
            .ok()
    };
    let windows = || std::env::var("PROCESSOR_IDENTIFIER").ok();
    let name = linux().or_else(macos).or_else(windows);
    name.as_deref().unwrap_or(std::env::consts::ARCH).trim().to_owned()
}
