//! Random models whose moves test an integer argument in the ways that the sieve knows.

use fastrand::Rng;

/// What each `$X` may stand for. Those listed first have no `$` of their own kind.
fn choices(code: char) -> &'static [&'static str] {
    match code {
        // A number that does not depend on the argument. Some have mistakes in some states.
        'U' => {
            &["x", "y", "1", "(-2)", "63", "64", "dots[x]", "dots[y]", "(x * y)", "(9 / y)", "big"]
        }
        // One that goes up or down with it.
        'R' => &["v", "v", "($R + $U)", "($U + $R)", "($R - $U)", "($U - $R)", "(v + x)"],
        'S' => &["few", "many", "(few | many << x)", "{1, 2, 70}", "$U..$U", "(-3..=y)"],
        'A' => &["flags", "long", "rows[x]", "rows[y]"],
        'W' => &["0..6", "-3..=4", "0..64", "few", "y..x + 2", "x..=63", "many"],
        _ => &[
            "$R == $U",
            "$U != $R",
            "$R < $U",
            "$U < $R",
            "$R <= $U",
            "$U <= $R <= $U",
            "abs($R) != $U",
            "$R in $S",
            "$R not in $S",
            "$A[$R]",
            "not $A[$R]",
            "0 <= $R < 6",
            "$U < $U",
            "v * v > x",
            "is_free($R, $U)",
            "($B and $B)",
            "($B or $B)",
            "($B if $B else $B)",
            "all(dots[i] != $R for i in 0..x)",
            "any($A[$R + i] for i in [0, 2] if i != $R)",
            "all(i % 7 != $R for i in 0..40 + x if i % 9 == y and $A[$R])",
            "all(not rows[i][v + j] for [i, j] in [[0, 1], [2, 0]])",
        ],
    }
}

fn expand(pattern: &str, depth: usize, random: &mut Rng) -> String {
    let mut parts = pattern.split('$');
    let mut text = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (code, rest) = part.split_at(1);
        let choices = choices(code.parse().unwrap());
        let choice = choices[random.usize(..if depth > 4 { 2 } else { choices.len() })];
        text = text + &expand(choice, depth + 1, random) + rest;
    }
    text
}

pub(in crate::oracle) fn guarded_model(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    // So that the state is in registers, copied or wide.
    let (long, rows) = [(20, 6), (100, 6), (150, 30), (700, 70)][random.usize(..4)];
    let text = format!(
        "const big = 9223372036854775807
        var x: 0..6 = 1; var y: -2..7 = 2
        var dots: [-1..7; 6] = [3, 1, 4, 1, 5, -1]
        var few: set of 0..9 = {{0, 3, 4, 8}}
        var many: set of 0..{rows} = {{k for k in 0..{rows} if k % 3 != 1}}
        var flags: [bool; 7] = [k % 3 == 0 for k in 0..7]
        var long: [bool; {long}] = [k * k % 7 < 2 for k in 0..{long}]
        var rows: [[bool; {rows}]; 6] = [[(r + k * k) % 5 < 2 for k in 0..{rows}] for r in 0..6]
        fn is_free(k, other) = k != other and k not in few
        move a(v in $W) when $B and $B {{ x = v % 6; few ^= {{v % 9}} }}
        move b(u in 0..2, v in $W) when $B {{ y = (v + u) % 9 - 2; long[v % 20] = u == 0 }}
        move c {{ x = (x + 1) % 6; rows[x][y % 6] = flags[x] }}
        goal x == y"
    );
    expand(&text, 0, &mut random)
}
