//! A line that looks like a row is read as one, or its level is refused with that line.

use boxwright::Reading;
use boxwright::internal::{ReadOptions, read_with};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::program::{program, run, run_in};
use crate::support::tally::check_cases;
use crate::support::{case, ron, rows};

const SMALL: &str = "##### #@$.# #####";
const ROUND_THE_BLOCK: &str = "--##### --#---# ###-#-# #.@$--# #######";

/// An empty legend is none.
fn read(text: &str, legend: &str) -> Reading {
    let options = ReadOptions { legend: legend.parse().ok(), ..ReadOptions::default() };
    read_with(text.as_bytes(), &options).unwrap_or_else(|error| panic!("{error}: {text}"))
}

fn boards(reading: &Reading) -> Vec<String> {
    reading.collection.levels.iter().map(|level| rows(&level.board)).collect()
}

#[test]
fn rows_in_unusual_places_are_read() {
    let cases: [(&str, &str, &[&str]); 29] = [
        (
            &case("long-string.lua"),
            "",
            &["###### #@-$.# ######", "####### #-----# #@-$-.# #######"],
        ),
        (
            &case("legend-outside-spaces.txt"),
            "X.MJG",
            &["--#####----- --#---#--### ###-#-####-# #.@$-------# ############"],
        ),
        (&case("comment-board.pddl"), "# @$.", &[ROUND_THE_BLOCK]),
        (&case("rows-without-wall.sok"), "", &["****** *@-$.* ******", "****** #@-$.# ******"]),
        (&case("quote-without-space.xsb"), "", &["###### #@---# ##$#-# -#.#-# -#####"]),
        ("6*\n*@-$.*\n6*", "", &["****** *@-$.* ******"]),
        ("BBBBBB\nBp b.B\nBBBBBB", "", &["****** *@-$.* ******"]),
        ("------\n-@-$.-\n--#---\n------", "", &["------ -@-$.- --#--- ------"]),
        (r#"["    ", "@ $.", "    "]"#, "", &["---- @-$. ----"]),
        ("l[0] = \"#####\";\nl[1] = \"#@$.#\";\nl[2] = \"#####\";", "", &[SMALL]),
        ("m[0] = {1,1,1,1,1};\nm[1] = {1,2,3,4,1};\nm[2] = {1,1,1,1,1};", "10234", &[SMALL]),
        ("Level 1\n1,1,1,1,1,\n1,2,3,4,1,\n1,1,1,1,1", "10234", &[SMALL]),
        ("Level 1\n3 5\n1 1 1 1 1\n1 2 3 4 1\n1 1 1 1 1", "10234", &[SMALL]),
        ("[\"#####\",\n\"#@$.#\", # the \"end\"\n\n\"#####\"]", "", &[SMALL]),
        ("[[1,1,1,1,1], /* top */\n[1,2,3,4,1], -- middle\n[1,1,1,1,1]]", "10234", &[SMALL]),
        (
            "a(\"#####\")\na(\"#@$.#\")\na(\"#####\")\nb(\"#####\")\nb(\"#@$.#\")\nb(\"#####\")",
            "",
            &[SMALL, SMALL],
        ),
        ("4-5#\n3-2#@$.#\n2-7#", "", &["----##### ---##@$.# --#######"]),
        // The text beside these is no row.
        ("Example 1.\n1 9\nX.*...@..\nExample 2.\n1 3\nX*@", "", &["@-$---.--", "@$."]),
        ("Easy ***\n### ###\n#@###.#\n#  $  #\n#######", "", &["###-### #@###.# #--$--# #######"]),
        ("*** 1 *\n### ###\n#@###.#\n#  $  #\n#######", "", &["###-### #@###.# #--$--# #######"]),
        ("a = [\"#@$.#\", \"## ##\"]\nb = [\"#   #\", \"#####\"]", "", &["#@$.# ##-##"]),
        ("a = \"#@$.#\"\nb = \"#.$@#\"", "", &["#@$.#", "#.$@#"]),
        (r######"["First", "#####", "#@$.#", "#####"]"######, "", &[SMALL]),
        ("Stage\nXXXXX\nXMJGX\nXXXXX\nStage", "X.MJG", &[SMALL]),
        ("#####\n#@$.#\n#####\n$ .#\n; -@", "", &["##### #@$.# ##### $-.#-"]),
        ("Level\n#@$.#\n#####", "", &["#@$.# #####"]),
        ("Room\n=====\n#@$.#\n#####", "", &["#@$.# #####"]),
        ("########\n#      #\n# Pack #\n#      #\n########\n\n#####\n#@$.#\n#####", "", &[SMALL]),
        ("#@$.#\n## ##\nVault\n## ##\n#.$@#", "", &["#@$.# ##-##", "##-## #.$@#"]),
    ];
    for (text, legend, expected) in cases {
        let reading = read(text, legend);
        assert_eq!(reading.bad_levels, [], "{text}");
        assert_eq!(boards(&reading), expected, "{text}");
    }
}

#[test]
fn a_row_that_is_not_understood_refuses_its_level_by_line_and_sign() {
    let slc = |rows: &str| {
        format!("<SokobanLevels><Level>\n<L>#####</L><L>#@$.#</L>\n{rows}</Level></SokobanLevels>")
    };
    let cases: [(&str, &str, &str); 29] = [
        (&case("legend-unknown-sign.txt"), "X.MJG", "line 4: 'j'"),
        (&case("padded-rows.java"), "", r"line 4: '\''"),
        (&case("numbered-rows.txt"), "", "line 1: the rows are numbered"),
        ("12. #####\n13. #@$.#\n14. #####", "", "line 1: the rows are numbered"),
        ("######\n#@ $.#\n#xyzw#\n######", "", "line 3: 'x'"),
        ("######\n#xyzw#\n#@ $.#\n######", "", "line 2: 'x'"),
        ("XXXXXX\n#@ $.#\n######", "", "line 1: 'X'"),
        ("######\n#@ $.#\n█████#", "", "line 3: '█'"),
        ("######\n#@ $.#\n;#####", "", "line 3: ';'"),
        ("######\n#@ $.#\nxyzwvu\n#    #\n######", "", "line 3: 'x'"),
        ("######\n#@ $.#\n######  <- the wall", "", "line 3: '<'"),
        ("Try this: ######\n#@ $.#\n######", "", "line 1: 'T'"),
        ("####### Level 1\n#@ $ .#\n#######", "", "line 1"),
        ("#######\n#@ $ .#\nX  X  X\nXXXXXXX", "", "line 3: 'X'"),
        ("#######\n#@ $ .#\n; $ . #\n#######", "", "line 3: ';'"),
        ("[\"7#\", \"#@-$-.#\", \"7#\"]", "", "line 1: '7'"),
        (".X...\n.*#.@\n..... <- row 3", "", "line 3: '<'"),
        (".X...\n.*#.@\n-----\n.....", "", "line 3: '-'"),
        ("x = [[#####\n#@$.#\n#####]]", "", "line 1: 'x'"),
        ("[\"#####\",\n\"#@$.#\",\n\"#x  #\",\n\"#####\"]", "", "line 3: 'x'"),
        ("[[1,1,1,1,1],[1,2,3,4,1],\n[1,0,9,0,1],[1,1,1,1,1]]", "10234", "line 2: '9'"),
        (
            "[[1,1,1,1,1],[1,2,3,4,1],\n[1,0,-1,0,1],[1,1,1,1,1]]",
            "10234",
            "line 2: the cell \"-1\"",
        ),
        ("X..ab..X\nXM.J..GX\nXXXXXXXX", "X.MJG", "line 1: 'a'"),
        ("XXXXXX\nXM JGX\nXXXXXX", "X.MJG", "line 2: ' '"),
        ("....\n.X*@\n.o..\n....", "", "line 3: 'o'"),
        ("..o.\n.X*@\n....", "", "line 1: 'o'"),
        ("2 4\n.X*@\n....\n..o.", "", "line 4: one more row"),
        (&slc("<l>#####</l>"), "", "line 3: \"#####\" looks like a row"),
        (&slc("#####"), "", "line 3: \"#####\" looks like a row"),
    ];
    for (text, legend, expected) in cases {
        let reading = read(text, legend);
        let refusals: Vec<String> = reading.bad_levels.iter().map(ToString::to_string).collect();
        assert!(
            boards(&reading).is_empty() && refusals[0].contains(expected),
            "{text}\n{refusals:?}"
        );
    }
}

#[test]
fn a_damaged_row_never_leaves_a_smaller_board() {
    let inputs = (
        select(vec![("", "", ""), ("\"", "\",", ""), ("", "", "#-@$."), ("// ", "", "#-@$.")]),
        0..5_usize,
        prop::collection::vec((any::<Index>(), select(vec!['x', 'Q', '?', '%', 'é', '█'])), 1..=3),
    );
    check_cases(
        500,
        &[("refused as a level", 450)],
        inputs,
        |((before, after, legend), row, damage), tally| {
            let mut lines: Vec<Vec<char>> =
                ["#########", "#---#---#", "#@-$--.-#", "#-------#", "#########"]
                    .map(|it| it.chars().collect())
                    .to_vec();
            damage.iter().for_each(|(at, sign)| *at.get_mut(&mut lines[row]) = *sign);
            let text: String = lines
                .iter()
                .map(|it| format!("{before}{}{after}\n", String::from_iter(it)))
                .collect();
            let options = ReadOptions { legend: legend.parse().ok(), ..ReadOptions::default() };
            let reading = read_with(text.as_bytes(), &options);
            tally.add_if(
                "refused as a level",
                reading.as_ref().is_ok_and(|it| !it.bad_levels.is_empty()),
            );
            let levels = reading.map(|it| boards(&it)).unwrap_or_default();
            prop_assert!(levels.is_empty(), "{text}{levels:?}");
            Ok(())
        },
    );
}

#[test]
fn titles_and_authors_go_to_the_pack_or_the_level_that_they_stand_in() {
    let map = r######"["#####", "#@$.#", "#####"]"######;
    let cases: [(&str, [&str; 2], &[&str]); 9] = [
        (&case("pack-title.json"), ["Cellar", "Example Club"], &["First", "Second"]),
        (&case("pack-author.toml"), ["Cellar", "Example Club"], &["First"]),
        (
            &format!("```toml\n{}```", case("pack-author.toml")),
            ["Cellar", "Example Club"],
            &["First"],
        ),
        (&format!(r#"{{"title": "Caf\u00e9", "map": {map}}}"#), ["", ""], &["Café"]),
        (&case("colon-in-heading.sok"), ["", ""], &["Attic", "Bonus: the shed"]),
        ("Date: today\n\n#@$.#\n\nTwo\n\n#.$@#", ["", ""], &["", "Two"]),
        (&format!(r#"{{"map": {map}, "name": "After"}}"#), ["", ""], &["After"]),
        (
            &format!(r#"{{"name": "P", "author": {{"name": "Bo"}}, "levels": [{map}]}}"#),
            ["P", "Bo"],
            &[""],
        ),
        (
            &format!("title: 'P'\nlevels:\n- name: 'A'\n  map: {map}\n- name: 'B'\n  map: {map}"),
            ["P", ""],
            &["A", "B"],
        ),
    ];
    for (text, about, titles) in cases {
        let collection = read(text, "").collection;
        assert_eq!([&collection.title, &collection.author], about, "{text}");
        assert_eq!(Vec::from_iter(collection.levels.iter().map(|it| &it.title)), titles, "{text}");
    }
}

#[test]
fn an_open_wall_is_a_warning_only_when_asked_for_and_decoration_is_none() {
    let check =
        |flags: &str, name: &str| run(&format!("check --deny-warnings {flags}"), &case(name));
    assert_eq!(check("--strict", "gap-in-wall.xsb").status, 0);
    assert_eq!(check("--warn open-wall", "walled-in-decoration.xsb").status, 0);
    let open = check("--warn open-wall", "gap-in-wall.xsb");
    assert!(open.status == 1 && open.out.contains("edge at row 1, column 4"), "{}", open.out);
}

#[test]
fn the_window_notes_a_gap_but_not_a_level_that_has_no_outer_wall() {
    for (text, is_noted) in [(case("gap-in-wall.xsb"), true), (ron("---- -@$. ----"), false)] {
        let (_folder, _, editor) = crate::support::opened("level.txt", &text);
        let warnings = editor.tab().analysis.warnings.of(editor.tab().document.entry());
        assert_eq!(warnings.concat().contains("The wall is open"), is_noted);
    }
}

#[test]
fn check_fails_for_what_it_could_not_check() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("good.xsb", "#@$.#");
    write("README.txt", "These levels are easy.");
    assert_eq!(run_in(folder.path(), "check .", "").status, 0);
    for (name, text) in [
        ("cut.json", "{\"levels\": [[\"###\","),
        ("zeroed.txt", "\0\0"),
        ("joined.slc", "<SokobanLevels><Level><L>#@$.#</L></Level></SokobanLevels>\n#@ $.#"),
        ("odd.txt", "a: #@$.#"),
    ] {
        write(name, text);
        assert_eq!(run_in(folder.path(), "check .", "").status, 1, "{name}");
        std::fs::remove_file(folder.path().join(name)).unwrap();
    }
    write("emptied.xsb", "");
    let emptied = run_in(folder.path(), "check .", "");
    assert!(emptied.status == 1 && emptied.errors.contains("emptied.xsb"), "{}", emptied.errors);

    write("long.grid", &("1 3\nX*@\n".repeat(5000) + "1 3\n*X@\n"));
    let mut child = program(folder.path(), "check long.grid").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
