//! The values of expressions, both as constants and as native code.

use crate::asking::listed;

/// Each fact must hold whether `n`, `s` and `a` are constants or variables.
#[track_caller]
fn assert_facts(facts: &[&str]) {
    let constants = "const n = 7; const s = {1, 3, 200}; const a = [4, -2, 9]";
    let variables =
        "var n: -9..=9 = 7; var s: set of 0..300 = {1, 3, 200}; var a: [-5..10; 3] = [4, -2, 9]";
    for declarations in [constants, variables] {
        for fact in facts {
            let text = format!(
                "{declarations}; enum Side {{ near, far }}; var done: bool = false
                move test when {fact} {{ done = true }}; goal done"
            );
            assert_eq!(listed(&text).solutions, ["test"], "{text}");
        }
    }
}

#[test]
fn integers() {
    assert_facts(&[
        "[-n / 2, n / -2, -n % 3, n % -3] == [-4, -4, 2, -2]",
        "[n & 12, n | 8, n ^ 5, n << 2, -n >> 1] == [4, 15, 2, 28, -4]",
        "1 + n * 2 == 15 and 1 << n - 5 == 4 and 8 | n ^ 3 & 1 == 14",
        "[abs(-n), min(n, 3), max(n, 3)] == [7, 3, 7]",
        "n * 1000000000000 == 7000000000000",
    ]);
}

#[test]
fn conditions_chain_and_stop_early() {
    assert_facts(&[
        "1 <= n <= 7 != 8 and not 1 < n < 7",
        "n == 7 or n == 0 and false",
        "n == 7 or 1 / (n - 7) == 0",
        "(1 if n == 7 else a[n]) == 1",
        "any(a[i] < 0 for i in 0..n) and not all(a[i] > 0 for i in 0..n)",
    ]);
}

#[test]
fn sets_wider_than_a_word() {
    assert_facts(&[
        "s | {n} == {1, 3, 7, 200} and s & {3, 4} == {3} and s ^ {1, 2} == {2, 3, 200}",
        "s - {200} == {1, 3} and s << 70 == {71, 73, 270} and s >> 2 == {1, 198}",
        "{1} < s <= s and s >= {} and s > {200} and not s < s",
        "200 in s and -1 not in s and n * 1000 not in s",
        "[len(s), sum(s), min(s), max(s)] == [3, 204, 1, 200]",
        "{x / 2 for x in s if x > 1} == {1, 100} and set(5..n) == {5, 6}",
        "len(subsets(s, 1..=2)) == 6 and [s, {n}][1] == {7}",
    ]);
}

#[test]
fn lists_strings_and_ranges() {
    assert_facts(&[
        "a != [4, -2] and 9 in a and [len(a), sum(a), min(a), max(a)] == [3, 11, -2, 9]",
        "[x * y for x in a if x > 0 for y in 1..=2] == [4, 8, 9, 18]",
        "[[1], [2, 3], []][n - 6] == [2, 3] and [5, n][far] == 7",
        "sum(x * y for [x, y] in [[1, 2], [n, 3]]) == 23",
        "\"#.é\"[n - 5] == 'é' and \"A\" == [65]",
        "len(n..3) == 0 and n in 0..=7 and n not in 0..7 and len(Side) == 2",
        "len(x for x in a if x < n) == 2 and sum(x for x in n..0) == 0",
    ]);
}
