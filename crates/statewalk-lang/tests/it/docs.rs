//! Runs the examples of the tutorial and the reference.
//!
//! A `walk` block is a model, named by its first line. A `console` block is a command and its output.

use std::collections::HashMap;

use statewalk::{Amount, Options, Question, Which};
use statewalk_lang::Model;

use crate::asking::{COUNT, ask, assert_mentions, compile, read};

fn check_page(path: &str) {
    let (page, mut models, mut commands) = (read(path), HashMap::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, text) = block.split_once('\n').unwrap();
        let (first, rest) = text.split_once('\n').unwrap();
        if kind == "walk" {
            models.insert(first.trim_start_matches("# "), text);
        } else {
            check_command(&models, first, rest);
            commands += 1;
        }
    }
    assert!(commands >= models.len().max(1), "{path} has a model that is never run");
}

fn check_command(models: &HashMap<&str, &str>, command: &str, shown: &str) {
    let words: Vec<_> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
    let ["$", "statewalk", verb, name, rest @ ..] = &words[..] else { panic!("{command}") };
    let text = models.get(name).map_or_else(|| read(name), |text| text.to_string());
    let (flags, arguments): (Vec<&str>, Vec<&str>) =
        rest.iter().partition(|word| word.starts_with("--"));
    match compile(name, &text, &arguments) {
        Err(error) => assert_eq!(error.to_string(), shown.trim_end()),
        Ok(model) if *verb == "check" => {
            let warnings = model.warnings().unwrap();
            assert_eq!(warnings.len(), shown.matches("warning:").count(), "{command}");
            warnings
                .iter()
                .chain(&model.findings())
                .for_each(|line| assert_mentions(shown, &[line]));
        }
        Ok(model) => check_run(&model, &flags, shown),
    }
}

fn check_run(model: &Model, flags: &[&str], shown: &str) {
    let question = match flags {
        [] | ["--quiet"] => model.solver().default_question(),
        ["--count"] => COUNT,
        ["--shortest", "--count"] => Question::Solutions(Which::Shortest, Amount::Count),
        ["--explore", "--quiet"] => Question::Explore,
        _ => panic!("unknown flags {flags:?}"),
    };
    match ask(model, question, &Options::default()) {
        Err(error) => assert_eq!(error.to_string(), shown.trim_end()),
        Ok(answer) => {
            if flags.is_empty() {
                assert_mentions(shown, &[&answer.drawing]);
            }
            let (figure, result) = (answer.figure(question), shown.lines().last().unwrap());
            assert!(result.split([' ', ',']).any(|word| word == figure), "{figure}: {result}");
        }
    }
}

#[test]
fn tutorial_shows_what_happens() {
    check_page("docs/tutorial.md");
}

#[test]
fn reference_shows_what_happens() {
    check_page("docs/language.md");
}
