//! Help, completions and command lines that are refused.

use crate::program::{Run, command, run, run_in};

#[test]
fn a_file_that_is_not_text_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in [&b"1 2\n2 \xe9"[..], b"1 2\n2\0 \x003\0"] {
        std::fs::write(folder.path().join("edges"), bytes).unwrap();
        run_in(&folder, "coloring edges").assert_refused("edges:2: not UTF-8 text");
    }
}

#[test]
fn no_output_is_written_over_another_file_of_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let model = "param n = 1; goal n == 1";
    std::fs::write(folder.path().join("m.walk"), model).unwrap();
    for line in [
        "queens 4 --count --checkpoint same --report ./same",
        "queens 4 --report same --dot same",
        "run m.walk --dot m.walk",
        "run m.walk n=@same --report same",
    ] {
        run_in(&folder, line).assert_refused("would write over");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("m.walk")).unwrap(), model);
}

#[test]
fn a_best_tour_is_refused_where_weights_would_be_ignored() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("roads"), "a b 1\nb c 1\nc a 5").unwrap();
    run_in(&folder, "hamilton roads --best").assert_refused("does not use the graph's weights");
    assert_eq!(run_in(&folder, "hamilton roads").exit, 0);
}

#[test]
fn a_list_may_have_blanks_after_its_commas() {
    let got = Run::of(command("matrix --count --json --cols 1,1 --rows").arg("1, 1"));
    assert_eq!(got.result()["count"], "2");
}

#[test]
fn every_command_has_help_with_an_example() {
    let help = run("--help").stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries =
        listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = entries.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"river"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = run(&format!("{name} --help"));
        let (_, examples) = help.stdout.split_once("Example").expect(name);
        assert!(help.exit == 0 && examples.contains(&format!("statewalk {name} ")), "{name}");
    }
}

#[test]
fn completions_know_the_problems_and_flags() {
    let script = run("completions bash").stdout;
    assert!(script.contains("--boat-rule") && script.contains("--shortest"));
}

#[test]
fn bad_usage_is_refused_with_the_cause() {
    for (line, cause) in [
        ("river --shortest --first", "which solutions"),
        ("river --all --limit 2", "how many"),
        ("river --first --count", "no order"),
        ("river --explore --count", "looks for no solutions"),
        ("river --explore --distinct", "looks for no solutions"),
        ("river --count --strategy restarts", "restarts"),
        ("river --limit 0", "--limit"),
        ("river --threads 0", "--threads"),
        ("river --time-limit soon", "--time-limit"),
        ("river --time-limit=-1", "--time-limit"),
        ("river --memory-limit lots", "--memory-limit"),
        ("river --seats 0", "one seat"),
        ("river --monks 4000000000", "limit"),
        ("jugs 3 5", "--target"),
        ("jugs 3 0 --target 1", "jug 2"),
        ("jugs 3 5 --target 1 --in 3", "no jug 3"),
        ("jugs 3 5 --goal 1", "one amount for each jug"),
        ("jugs 3 5 --goal 1,5 --in 1", "--in"),
        ("jugs 3 5 --target 1 --start 4,0", "holds only 3"),
        ("completions bash --json", "--json"),
    ] {
        let got = run(line);
        assert_eq!((got.exit, got.stdout.as_str()), (2, ""), "{line}");
        assert!(got.stderr.to_lowercase().contains(cause), "{line}: {}", got.stderr);
    }
}

#[test]
fn a_mistake_in_a_data_file_gives_its_line_once() {
    let data = format!("{}/mistaken.json", env!("CARGO_TARGET_TMPDIR"));
    for (text, cause) in [
        (&b"{\n\n\"n\": x}"[..], ":3: expected value at column 6"),
        (b"{\r\r\"n\": x}", ":3: expected value at column 6"),
        (b"{\r\r\"\xff\": 1}", ":3: not UTF-8"),
    ] {
        std::fs::write(&data, text).unwrap();
        let got = Run::of(command("check ../../examples/queens.walk --data").arg(&data));
        assert!(got.exit == 2 && got.stderr.contains(cause), "{}", got.stderr);
    }
}
