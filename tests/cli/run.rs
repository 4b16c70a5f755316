//! Running the binary, and the puzzles that the tests share.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// `SOLUTION` without a rectangle of 1s and 3s.
pub const TWO_WAYS: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
pub const CLASH: &str =
    "55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const NO_SOLUTION: &str =
    "12345678.........9...............................................................";

/// A folder of its own for the binary to run in.
pub struct Folder(TempDir);

/// What a run left behind.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs `gridlane ARGS` with these lines on standard input.
pub fn gridlane(args: &str, lines: &[&str]) -> Run {
    Folder::new().run(args, lines)
}

/// The text of a bundled data set.
pub fn dataset(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets").join(name))
        .unwrap()
}

pub fn text(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Starts the binary with all three streams piped. `args` is split at spaces.
    pub fn spawn(&self, args: &str) -> Child {
        self.start(Command::new(env!("CARGO_BIN_EXE_gridlane")).args(args.split(' ')))
    }

    pub fn run(&self, args: &str, lines: &[&str]) -> Run {
        let mut child = self.spawn(args);
        let (mut stdin, input) = (child.stdin.take().unwrap(), text(lines));
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        Run::of(child)
    }

    /// Runs a script in which `gridlane` is the binary under test. It ends at the first command that
    /// fails, also inside a pipeline.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(env!("CARGO_BIN_EXE_gridlane")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        Run::of(
            self.start(
                Command::new("bash").args(["-o", "pipefail", "-ec", script]).env("PATH", path),
            ),
        )
    }

    fn start(&self, command: &mut Command) -> Child {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        piped.current_dir(self.path()).spawn().unwrap()
    }
}

impl Run {
    pub fn of(child: Child) -> Run {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&output.status) {
            return Run { code: 128 + signal, out, err };
        }
        Run { code: output.status.code().unwrap(), out, err }
    }

    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    /// Asserts the exit code, and that standard error has these words.
    #[track_caller]
    pub fn ends(&self, code: i32, words: &str) -> &Run {
        assert!(
            self.code == code && self.err.contains(words),
            "expected {code}, {words:?}: {self:?}"
        );
        self
    }
}
