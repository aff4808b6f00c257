//! Shows a model's solutions: each move with what it changed.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{Packed, Space};
use crate::evaluate::Value;
use crate::program::{Type, Variable};

/// A longer value is not shown whole on a move's line; only the items that changed are.
const SHORT: usize = 40;

impl<S: Packed> Describe for Space<S> {
    fn write_move(&self, step: &S::Move, out: &mut String) -> fmt::Result {
        self.parts().write_move(S::label(step), out)
    }

    fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
        self.state(solution.end())
    }

    fn state(&self, state: &S) -> Option<impl Serialize> {
        Some(ByVariable(&self.parts().program.variables, self.parts().unpack(state.words())))
    }

    /// The page needs only to be told arrays from sets.
    fn picture(&self) -> Option<Picture> {
        let shape = |variable: &Variable| (variable.name.clone(), variable.lengths.len());
        Some(Picture {
            script: "function picture(shapes, solution) { return variablesPicture(shapes, solution); }\n",
            setting: self.parts().program.variables.iter().map(shape).collect(),
        })
    }

    fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
        let (variables, mut names) = (&self.parts().program.variables, Vec::new());
        for step in solution.moves() {
            self.write_move(step, names.push_mut(String::new()))?;
        }
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(SHORT);
        let mut states = solution.states().map(|state| self.parts().unpack(state.words()));
        let mut before = states.next().unwrap_or_default();
        write_state("start", variables, &before, out)?;
        for ((number, name), after) in (1..).zip(&names).zip(states) {
            let mut changes = Vec::new();
            for ((variable, old), new) in variables.iter().zip(&before).zip(&after) {
                add_changes(
                    variable.name.clone(),
                    &variable.ty,
                    &variable.index_types,
                    old,
                    new,
                    &mut changes,
                );
            }
            let line = format!("{number:5}  {name:width$}  {}", changes.join(", "));
            writeln!(out, "{}", line.trim_end())?;
            before = after;
        }
        if names.is_empty() { Ok(()) } else { write_state("end", variables, &before, out) }
    }
}

fn add_changes(
    name: String,
    ty: &Type,
    index_types: &[Type],
    old: &Value,
    new: &Value,
    changes: &mut Vec<String>,
) {
    match (old, new, ty) {
        _ if old == new => (),
        (_, _, Type::List(item)) => {
            for (index, (old, new)) in
                old.items().iter().zip(new.items()).enumerate().filter(|(_, (old, new))| old != new)
            {
                let name = format!("{name}[{}]", Value::Scalar(index as i64).show(&index_types[0]));
                add_changes(name, item, &index_types[1..], old, new, changes);
            }
        }
        (Value::Set(old), Value::Set(set), _) if 3 * set.len() > SHORT => {
            for (sign, members) in [
                ('|', set.combine(old, |new, old| new & !old)),
                ('-', old.combine(set, |old, new| old & !new)),
            ] {
                changes.extend(
                    (members.len() > 0)
                        .then(|| format!("{name} {sign}= {}", Value::Set(members).show(ty))),
                );
            }
        }
        _ => changes.push(format!("{name} = {}", new.show(ty))),
    }
}

/// Two-dimensional arrays are grids, below a line with the other variables.
fn write_state(
    title: &str,
    variables: &[Variable],
    values: &[Value],
    out: &mut String,
) -> fmt::Result {
    let (grids, others): (Vec<_>, Vec<_>) =
        variables.iter().zip(values).partition(|(variable, _)| variable.lengths.len() == 2);
    let others: Vec<_> = others
        .iter()
        .map(|(variable, value)| format!("{} = {}", variable.name, value.show(&variable.ty)))
        .collect();
    writeln!(out, "{}", format!("{title:>5}  {}", others.join(", ")).trim_end())?;
    for (variable, grid) in grids {
        let cell = |cell: &Value| match variable
            .ty
            .item()
            .and_then(|row| row.item())
            .unwrap_or(Type::Unknown)
        {
            Type::Bool => if cell.scalar() == 0 { "." } else { "#" }.to_string(),
            ty => cell.show(&ty).to_string(),
        };
        let rows: Vec<Vec<_>> =
            grid.items().iter().map(|row| row.items().iter().map(cell).collect()).collect();
        let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
        writeln!(out, "       {} =", variable.name)?;
        for row in rows {
            writeln!(
                out,
                "        {}",
                row.iter().map(|cell| format!(" {cell:>width$}")).collect::<String>()
            )?;
        }
    }
    Ok(())
}

struct ByVariable<'a>(&'a [Variable], Vec<Value>);

impl Serialize for ByVariable<'_> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serializer.collect_map(
            self.0
                .iter()
                .zip(&self.1)
                .map(|(variable, value)| (&variable.name, Typed(value, &variable.ty))),
        )
    }
}

struct Typed<'a>(&'a Value, &'a Type);

impl Serialize for Typed<'_> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        match (self.0, self.1) {
            (Value::Set(set), _) => serializer.collect_seq(set.members()),
            (list, Type::List(item)) => {
                serializer.collect_seq(list.items().iter().map(|each| Typed(each, item)))
            }
            (truth, Type::Bool) => serializer.serialize_bool(truth.scalar() != 0),
            (value, Type::Enum(of)) => {
                serializer.serialize_str(&of.values[value.scalar() as usize])
            }
            (number, _) => serializer.serialize_i64(number.scalar()),
        }
    }
}
