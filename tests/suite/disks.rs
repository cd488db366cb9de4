//! Writing when other things happen: other writers, signals, a full disk, links and attributes.

use std::fs;
use std::path::Path;
use std::process::Child;

use tempfile::tempdir;

use crate::support::program::{program, run_in};
use crate::support::{CORNER, UNPROVABLE, read_file, ron, wait_until};

fn temporary_files_in(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == "tmp")).count()
}

fn large_collection() -> String {
    "1 3\nX*@\n".repeat(60_000)
}

#[test]
fn of_eight_appends_at_once_none_is_lost() {
    for first in [None, Some(ron(CORNER))] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        first.iter().for_each(|text| fs::write(&path, text).unwrap());
        let append = |seed: usize| {
            format!("generate pack.ron --append --size 4x4 --rounds 2 --threads 1 --seed {seed}")
        };
        let children: Vec<Child> =
            (0..8).map(|seed| program(folder.path(), &append(seed)).spawn().unwrap()).collect();
        assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
        assert_eq!(read_file(&path).collection.levels.len(), 8 + usize::from(first.is_some()));
        assert_eq!(temporary_files_in(folder.path()), 0);
    }
}

#[test]
fn a_process_killed_while_it_saves_leaves_a_whole_file_and_holds_up_nobody() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.ron");
    fs::write(folder.path().join("in.grid"), large_collection()).unwrap();
    wait_until("a kill in the middle of a save", || {
        fs::write(&out, "old").unwrap();
        let mut child = program(folder.path(), "convert in.grid out.ron --force").spawn().unwrap();
        while temporary_files_in(folder.path()) == 0 && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let was_cut_short = fs::read(&out).unwrap() == b"old";
        assert!(was_cut_short || read_file(&out).collection.levels.len() == 60_000);
        // A process that failed before it began to save leaves no temporary file.
        was_cut_short && temporary_files_in(folder.path()) > 0
    });
    assert_eq!(run_in(folder.path(), "convert in.grid out.ron --level 1 --force", "").status, 0);
    assert_eq!(temporary_files_in(folder.path()), 0);
}

#[test]
fn a_closed_pipe_does_not_stop_the_saving() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pack.xsb");
    fs::write(&path, "#@$ .#\n\n#@$.$.#\n#     #\n\n#@ $.#\n").unwrap();
    let (_, closed) = std::io::pipe().unwrap();
    assert!(
        program(folder.path(), "solve --save pack.xsb").stdout(closed).status().unwrap().success()
    );
    assert_eq!(read_file(&path).collection.levels[2].solution, "rR");
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, Stdio};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    fn send(signal: i32, child: &Child) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends a signal, and gives the one that the program has died by.
    fn stop_by(signal: i32, child: &mut Child) -> Option<i32> {
        send(signal, child);
        child.wait().unwrap().signal()
    }

    /// Starts `solve --save` after the shell's `preamble`, and returns once it has solved a level.
    fn solving(folder: &Path, preamble: &str) -> Child {
        let endless = UNPROVABLE.split_whitespace().collect::<Vec<&str>>().join("#\n");
        fs::write(folder.join("pack.xsb"), format!("#@ $.#\n\n{endless}#\n")).unwrap();
        let script = format!("{preamble} exec \"$0\" solve --save pack.xsb --time 600");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_boxwright")]).current_dir(folder);
        let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "2");
        child
    }

    /// Under `nohup` the tests pass on an ignored SIGHUP, and elsewhere than on Linux it is not caught.
    fn can_hang_up() -> bool {
        let shell = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
        cfg!(target_os = "linux") && shell.signal() == Some(SIGHUP)
    }

    #[test]
    fn a_signal_saves_the_solutions_that_were_printed_and_then_ends_the_program() {
        for signal in [SIGINT, SIGTERM].into_iter().chain(can_hang_up().then_some(SIGHUP)) {
            let folder = tempdir().unwrap();
            assert_eq!(stop_by(signal, &mut solving(folder.path(), "")), Some(signal));
            assert_eq!(
                read_file(&folder.path().join("pack.xsb")).collection.levels[0].solution,
                "rR"
            );
        }
    }

    #[test]
    fn a_hangup_that_is_ignored_stays_so() {
        let folder = tempdir().unwrap();
        let mut child = solving(folder.path(), "trap '' HUP;");
        send(SIGHUP, &child);
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert_eq!(stop_by(SIGTERM, &mut child), Some(SIGTERM));
    }

    #[test]
    fn another_programs_lock_on_a_linked_file_does_not_stop_the_saving() {
        let folder = tempdir().unwrap();
        let [path, twin] = ["pack.ron", "twin.ron"].map(|name| folder.path().join(name));
        fs::write(&path, "").unwrap();
        fs::hard_link(&path, &twin).unwrap();
        let held = fs::File::open(&path).unwrap();
        held.lock().unwrap();
        let mut child = program(folder.path(), "convert - pack.ron").spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"#@$.#").unwrap();
        wait_until("the save", || child.try_wait().unwrap().is_some());
        assert_eq!(read_file(&twin).collection.levels.len(), 1);
    }

    #[test]
    fn a_writable_file_in_a_read_only_folder_is_saved() {
        const NOBODY: u32 = 65_534;
        let (folder, mode) = (tempdir().unwrap(), fs::Permissions::from_mode);
        let [path, copy] = ["pack.xsb", "boxwright"].map(|name| folder.path().join(name));
        fs::write(&path, "#@ $.#\n").unwrap();
        // Nothing is read-only to root, and another user may not get at the program where it is built.
        let mut cp = Command::new("cp");
        assert!(cp.arg(env!("CARGO_BIN_EXE_boxwright")).arg(&copy).status().unwrap().success());
        let mut command = Command::new(copy);
        if fs::metadata(&path).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        fs::set_permissions(&path, mode(0o666)).unwrap();
        fs::set_permissions(&folder, mode(0o555)).unwrap();
        let output = command.args(["solve", "--save"]).arg(&path).output().unwrap();
        fs::set_permissions(&folder, mode(0o755)).unwrap();
        assert_eq!(read_file(&path).collection.levels[0].solution, "rR", "{output:?}");
    }

    #[test]
    fn ctrl_c_saves_the_levels_that_were_made() {
        let folder = tempdir().unwrap();
        let mut pause = std::time::Duration::from_millis(200);
        wait_until("an interruption after the first level", || {
            let mut child = program(folder.path(), "generate new.ron --count 100000 --rounds 2")
                .spawn()
                .unwrap();
            std::thread::sleep(pause);
            pause *= 2;
            stop_by(SIGINT, &mut child) == Some(SIGINT) && folder.path().join("new.ron").exists()
        });
        assert!(!read_file(&folder.path().join("new.ron")).collection.levels.is_empty());
    }

    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_old_file() {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("in.grid"), large_collection()).unwrap();
        fs::write(folder.path().join("out.ron"), "old").unwrap();
        for has_another_name in [false, true] {
            if has_another_name {
                fs::hard_link(folder.path().join("out.ron"), folder.path().join("twin.ron"))
                    .unwrap();
            }
            let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" convert in.grid out.ron --force";
            let output = Command::new("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_boxwright")])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("too large"), "{output:?}");
            assert_eq!(fs::read_to_string(folder.path().join("out.ron")).unwrap(), "old");
            assert_eq!(temporary_files_in(folder.path()), 0);
        }
    }

    #[test]
    fn saving_keeps_links_and_permissions() {
        let folder = tempdir().unwrap();
        let [real, link, twin] =
            ["real.ron", "link.ron", "twin.ron"].map(|it| folder.path().join(it));
        fs::write(&real, ron(CORNER)).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real.ron", &link).unwrap();
        let append =
            || run_in(folder.path(), "generate link.ron --append --size 4x4 --rounds 2", "").status;
        assert_eq!(append(), 0);
        fs::hard_link(&real, &twin).unwrap();
        assert_eq!(append(), 0);
        assert!(link.is_symlink());
        assert_eq!(read_file(&twin).collection.levels.len(), 3);
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn saving_keeps_the_acl_and_the_attributes_that_the_disk_can_hold() {
        // Each entry is a kind, its rights and an id. The second lets user 1234 read and write.
        let entries: [(u16, u16, u32); 5] =
            [(1, 6, !0), (2, 6, 1234), (4, 4, !0), (16, 6, !0), (32, 0, !0)];
        let entries = entries.map(|(kind, rights, id)| {
            [&kind.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        let acl = [2_u32.to_le_bytes().to_vec(), entries.concat()].concat();
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let path = folder.path().join("pack.ron");
        fs::write(&path, ron(CORNER)).unwrap();
        let wanted: [(&str, &[u8]); 2] =
            [("system.posix_acl_access", &acl), ("user.tag", b"draft")];
        let held = wanted
            .map(|(name, value)| xattr::set(&path, name, value).ok().map(|()| value.to_vec()));
        assert_eq!(run_in(folder.path(), "solve --save pack.ron", "").status, 0);
        assert_eq!(read_file(&path).collection.levels[0].solution.len(), 11);
        assert_eq!(wanted.map(|(name, _)| xattr::get(&path, name).ok().flatten()), held);
    }
}
