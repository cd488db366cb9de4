//! Writing when other things happen: other writers, signals, a full disk, links and attributes.

use std::fs;
use std::path::Path;
use std::process::Child;

use tempfile::tempdir;

use crate::support::program::{program, run_in};
use crate::support::{CORNER, UNPROVABLE, read_file, ron, wait_until};

fn drafts_in(folder: &Path) -> usize {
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
        assert_eq!(drafts_in(folder.path()), 0);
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
        while drafts_in(folder.path()) == 0 && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let was_cut_short = fs::read(&out).unwrap() == b"old";
        assert!(was_cut_short || read_file(&out).collection.levels.len() == 60_000);
        // A process that failed before it began to save leaves no draft.
        was_cut_short && drafts_in(folder.path()) > 0
    });
    assert_eq!(run_in(folder.path(), "convert in.grid out.ron --level 1 --force", "").status, 0);
    assert_eq!(drafts_in(folder.path()), 0);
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
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    /// Sends Ctrl+C, and gives the exit status.
    fn interrupt(child: &mut Child) -> Option<i32> {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        child.wait().unwrap().code()
    }

    #[test]
    fn ctrl_c_saves_the_solutions_that_were_printed() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("pack.xsb");
        fs::write(
            &path,
            format!(
                "#@ $.#\n\n{}\n",
                UNPROVABLE.split_whitespace().collect::<Vec<&str>>().join("#\n") + "#"
            ),
        )
        .unwrap();
        let mut child = program(folder.path(), "solve --save pack.xsb --time 600").spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "2");
        assert_eq!(interrupt(&mut child), Some(130));
        assert_eq!(read_file(&path).collection.levels[0].solution, "rR");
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
            interrupt(&mut child) == Some(130) && folder.path().join("new.ron").exists()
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
            assert_eq!(drafts_in(folder.path()), 0);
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
