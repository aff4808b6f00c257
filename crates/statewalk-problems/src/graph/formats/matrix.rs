//! Adjacency matrices.

use super::rows::{data_lines, for_each_row};
use crate::graph::{GraphBuilder, Weight};
use crate::{InputError, Source};

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let size = data_lines(source).count();
    graph.declare_vertices(&size.to_string()).map_err(|cause| source.error(cause))?;
    let (mut row, mut cells) = (0, Vec::new());
    for_each_row(source, |fields| {
        if fields.len() != size {
            return Err(InputError::new(format!(
                "a matrix of {size} rows needs {size} numbers in each, not {}",
                fields.len()
            )));
        }
        for (column, field) in (0..).zip(fields) {
            let weight: Weight = field.parse()?;
            if weight.as_decimal() != 0.0 {
                cells.push([row, column]);
                graph.join([row, column], Some(weight))?;
            }
        }
        row += 1;
        Ok(())
    })?;
    let is_one_way = |&[row, column]: &[u32; 2]| cells.binary_search(&[column, row]).is_err();
    if !graph.is_directed() && cells.iter().any(is_one_way) {
        graph.notes.push("the matrix is not symmetric, but its edges are read as two-way".into());
    }
    Ok(())
}
