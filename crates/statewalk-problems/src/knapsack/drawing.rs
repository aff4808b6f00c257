//! A selection as a table of its items.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Choice, Goods, Item, Knapsack, Profit};

impl<P: Profit> Describe for Knapsack<P> {
    fn write_move(&self, choice: &Choice, out: &mut String) -> fmt::Result {
        let verb = if choice.is_taken { "take" } else { "skip" };
        write!(out, "{verb}({})", self.position(choice) + 1)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.taken(solution.moves()).into_iter().map(|position| position + 1).collect::<Vec<_>>()
    }

    fn picture(&self) -> Option<Picture> {
        let Goods { items, capacity, profit_decimals, weight_decimals, .. } = &self.goods;
        let item = |item: &Item| {
            [decimal(item.profit, *profit_decimals), decimal(item.weight, *weight_decimals)]
        };
        let items: Vec<_> = items.iter().map(item).collect();
        let setting = json!({ "items": items, "capacity": decimal(*capacity, *weight_decimals) });
        let script = concat!(include_str!("../choices.js"), include_str!("picture.js"));
        Some(Picture { script, setting })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let goods = &self.goods;
        let row = |label: String, profit, weight| {
            [label, decimal(profit, goods.profit_decimals), decimal(weight, goods.weight_decimals)]
        };
        let mut rows = vec![["item", "profit", "weight"].map(String::from)];
        let (mut profit, mut weight) = (0, 0);
        for position in self.taken(solution.moves()) {
            let item = goods.items[position as usize];
            (profit, weight) = (profit + item.profit, weight + item.weight);
            rows.push(row((position + 1).to_string(), item.profit, item.weight));
        }
        rows.push(row("total".into(), profit, weight));
        let [left, middle, right] =
            [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        for [label, profit, weight] in &rows {
            writeln!(out, "{label:>left$}  {profit:>middle$}  {weight:>right$}")?;
        }
        writeln!(out, "capacity {}", decimal(goods.capacity, goods.weight_decimals))
    }
}

fn decimal(units: u64, decimals: u32) -> String {
    let (one, width) = (10u64.pow(decimals), decimals as usize);
    if decimals == 0 {
        units.to_string()
    } else {
        format!("{}.{:0width$}", units / one, units % one)
    }
}
