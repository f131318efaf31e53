//! Text, CSV, JSON and Moving AI maps, as people type and save them.

use tilepath::{Error, Grid, formats::Scenario};

/// The same file from other editors and systems.
fn resaved(text: &str) -> Vec<String> {
    let mut all =
        vec![format!("\u{feff}{text}"), format!("\n\n{text}\n\n\n"), text.trim_end().to_owned()];
    all.extend(["\n", "\r\n", "\r", "\r\r\n", " \n"].map(|end| text.replace('\n', end)));
    all.push(text.replacen('\n', "\r\n", 1));
    all
}

fn rows(rows: &[&str]) -> Result<Grid<char>, Error> {
    Grid::from_rows(rows.iter().map(|row| row.chars()))
}

#[track_caller]
fn assert_refused_at<T: std::fmt::Debug>(
    result: Result<T, Error>,
    place: (usize, usize),
    words: &str,
) {
    match result {
        Err(Error::Parse { line, column, message, .. }) if message.contains(words) => {
            assert_eq!((line, column), place, "{message}");
        }
        other => panic!("{other:?} does not say {words:?}"),
    }
}

#[test]
fn a_text_map_is_the_same_however_it_is_saved_or_indented() {
    let maps: [&[&str]; 5] = [
        &["S..#", ".é..", "#..G"],
        &["....", "...."],
        &["#####", "#S G#", "#####"],
        &["0010", "0100"],
        &["..~."],
    ];
    for map in maps {
        let mut texts = resaved(&(map.join("\n") + "\n"));
        for indent in ["  ", "    ", "\t\t"] {
            let body = map.join(&format!("\n{indent}"));
            texts.extend([
                format!("\n{indent}{body}\n{indent}"),
                format!("{indent}{body}\n"),
                body,
            ]);
        }
        texts.push(map.join("\n").replacen('\n', "  \n", 1));
        for text in texts {
            assert_eq!(Grid::from_ascii(&text), rows(map), "{text:?}");
            assert_eq!(Grid::from_ascii_padded(&text, ' '), rows(map), "{text:?}");
        }
    }
}

#[test]
fn spaces_that_are_floor_stay() {
    let maps: [&[&str]; 6] = [
        &[" # ", "   ", " # "],
        &["  #", "  #"],
        &["S#  ", "  #G"],
        &["ab  ", "  ba"],
        &["   ", "S#G", "   "],
        &["  # #", "  ###"],
    ];
    for map in maps {
        assert_eq!(Grid::from_ascii(&map.join("\n")), rows(map));
    }
    let literal = "\n      ###\n    ### #\n    #####\n";
    assert_eq!(Grid::from_ascii(literal), rows(&["  ###", "### #", "#####"]));
}

#[test]
fn a_verbatim_map_keeps_every_space() {
    let maps: [&[&str]; 3] =
        [&["      ", "  #+# ", "  #~# ", "      "], &["  S#", "  #G"], &["  "]];
    for map in maps {
        let body = map.join("\n");
        let tabbed = format!("\n\t{}\n\t", map.join("\n\t"));
        for text in [format!("\n{body}\n\n"), format!("\u{feff}{}", map.join("\r\n")), tabbed] {
            assert_eq!(Grid::from_ascii_verbatim(&text, None), rows(map), "{text:?}");
        }
    }
    let padded = |text| Grid::from_ascii_verbatim(text, Some(' '));
    assert_eq!(padded(" \n #+\n\n #\n"), rows(&["   ", " #+", "   ", " # "]));
    assert_eq!(padded("\n##\n#\n##\n\n"), rows(&["##", "# ", "##"]));
    assert_refused_at(padded("\n #+\n"), (1, 1), "a gap or a row of floor");
    assert_refused_at(padded("##\n#\n\n"), (3, 1), "a gap or a row of floor");
    assert_refused_at(Grid::from_ascii_verbatim(" #+\n ", None), (2, 2), "trailing spaces");
    assert!(padded("\n\t\n").unwrap_err().to_string().contains("empty"));
}

#[test]
fn rows_that_lost_their_trailing_spaces_are_named_and_can_be_padded() {
    let text = "S  #\n #\n\n#  G\n";
    assert_refused_at(Grid::from_ascii(text), (2, 3), "trailing spaces");
    assert_eq!(Grid::from_ascii_padded(text, ' '), rows(&["S  #", " #  ", "    ", "#  G"]));
    assert_eq!(Grid::from_ascii_padded("#\n#.#", '.'), rows(&["#..", "#.#"]));
}

#[test]
fn bad_text_maps_are_refused() {
    assert_refused_at(Grid::from_ascii("\n...\n....\n"), (3, 4), "4 tiles, but the first has 3");
    assert_refused_at(Grid::from_ascii("0\t1\n1\t0"), (1, 2), "a tab is not a tile");
    for empty in ["", "\u{feff}", "\n \n"] {
        assert!(Grid::from_ascii(empty).unwrap_err().to_string().contains("empty"));
    }
    let wide = "#".repeat(30_000) + &"\n#".repeat(30_000);
    assert!(matches!(Grid::from_ascii_padded(&wide, ' '), Err(Error::TooLarge(_))));
}

#[test]
fn moving_ai_files_are_the_same_however_they_are_saved() {
    for text in resaved("type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n") {
        assert_eq!(Grid::from_moving_ai(&text), rows(&[".@.", "T.."]), "{text:?}");
    }
    for text in resaved("version 1\n0\tmy room.map\t8\t9\t1\t2\t4\t2\t3.5\n") {
        let row = Scenario::from_moving_ai(&text).unwrap().rows()[0];
        assert_eq!(
            (row.map_size, row.start, row.goal, row.cost),
            ((8, 9), (1, 2).into(), (4, 2).into(), 3.5)
        );
    }
    let map = |size: &str| Grid::from_moving_ai(&format!("type octile\n{size}\nmap\n...\n...\n"));
    assert_refused_at(map("height 3\nwidth 3"), (6, 1), "2 rows, but the header says 3");
    assert_refused_at(map("height 2\nwidth 2"), (5, 3), "the header says 2");
    assert_refused_at(map("height 2\nwidth x"), (3, 7), "not a number");
    assert!(matches!(map("height 99999\nwidth 99999"), Err(Error::TooLarge(_))));
}

#[cfg(feature = "json")]
#[test]
fn json_is_the_same_however_it_is_saved() {
    for text in resaved("[\n\".#\",\n\"é.\"\n]\n") {
        assert_eq!(Grid::from_json(&text), rows(&[".#", "é."]), "{text:?}");
    }
    assert_refused_at(Grid::<u8>::from_json("[[0, 1],\n[0]]"), (2, 3), "row 2 has 1 tiles");
}

#[cfg(feature = "csv")]
mod csv {
    use super::{Grid, assert_refused_at, resaved, rows};

    #[test]
    fn a_table_is_the_same_however_it_is_saved() {
        let forms = [
            "-1,12,0\n0,-1,3\n",
            "-1,12,0,\n0,-1,3\n",
            "-1, 12, 0\n0, -1, 3\n",
            "\"-1\",\"12\",\"0\"\n\"0\",\"-1\",\"3\"\n",
            "-1,12,0,,\n,,,,\n\n  \n0,-1,3,,\n,,,,\n",
            "Level 1\n-1,12,0\n0,-1,3\n",
            "\"Cave; east, lower\",,\n,,\n-1,12,0\n0,-1,3\n",
            "sep=,\n# Exported: today\nx0,x1,x2\n-1,12,0\n0,-1,3\n",
        ];
        let expected = Grid::from_rows([[-1, 12, 0], [0, -1, 3]]);
        for separator in [",", ";", "\t"] {
            for text in forms.iter().flat_map(|form| resaved(&form.replace(',', separator))) {
                assert_eq!(Grid::<i32>::from_csv(&text), expected, "{text:?}");
            }
        }
        assert_eq!(Grid::from_csv("#;\",\";#\n.;\",\";\";\""), rows(&["#,#", ".,;"]));
        assert_eq!(Grid::from_csv("1\n2\n"), Grid::from_rows([[1], [2]]));
    }

    #[test]
    fn an_ambiguous_table_is_refused_with_the_place_and_cause() {
        let read = Grid::<u8>::from_csv;
        assert_refused_at(read("0,0,0\r\n\r\n0,,1\r\n"), (3, 2), "blank");
        assert_refused_at(read("0,0,0\r0,1,\r"), (2, 3), "2 tiles, but the first has 3");
        assert_refused_at(read("1,1\n,\n1,1\n"), (2, 1), "row is blank");
        assert_refused_at(read("0,O,0\n0,0,0"), (1, 2), "\"O\" is not a tile");
        // None of these first rows is a title.
        for first in ["#,#", "A,B", "-1,-2", "wall,wall", "Level,1"] {
            assert_refused_at(read(&format!("{first}\n0,0")), (1, 1), "is not a tile");
        }
        assert_refused_at(read("1O\n0\n"), (1, 1), "is not a tile");
        assert_refused_at(read("TRUE,FALSE"), (1, 1), "is not a tile");
    }

    #[test]
    fn column_names_above_numbers_are_not_taken_for_tiles() {
        let words = "names the columns";
        assert_refused_at(Grid::<char>::from_csv("\nA,B,C\n0,0,0\nS,1,G"), (2, 1), words);
        assert_refused_at(Grid::from_csv_padded("A,B,C\n0,,0", '.'), (1, 1), words);
        assert_refused_at(Grid::<String>::from_csv("x0,x1\n-1,2.5"), (1, 1), words);
        for text in ["S,G\n0,1", "A,B\n0,A", "A,A\n0,1", "A,B", "A\n0"] {
            assert_eq!(Grid::from_csv(text), Grid::from_ascii(&text.replace(',', "")));
        }
    }

    #[test]
    fn blank_cells_can_be_given_a_tile() {
        assert_refused_at(Grid::from_csv_padded("Cave,\n,\n#,", '.'), (2, 1), "under the title");
        let expected = rows(&[".#.", "...", "#.."]);
        for text in ["Cave,,\n,#,\n,,\n#,,\n", "\t#\t\n\t\t\n#\t\t\n", ";#;\n;;\n#\n\n"] {
            assert_eq!(Grid::from_csv_padded(text, '.'), expected, "{text:?}");
        }
    }
}
