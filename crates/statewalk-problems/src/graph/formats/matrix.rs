//! Adjacency matrices.

use crate::graph::{GraphBuilder, Weight};
use crate::{InputError, Source};

pub(super) fn read(source: &Source, graph: &mut GraphBuilder) -> Result<(), InputError> {
    let (mut size, mut height) = (0, 0);
    for row in source.rows() {
        let row = row?;
        let width = row.cells().count();
        if height == 0 {
            size = width;
            graph.declare_vertices(&size.to_string()).map_err(|cause| row.error(cause))?;
        }
        if width != size {
            return Err(row.error(format!("this row has {width} cells, but the first has {size}")));
        }
        if height == size {
            return Err(
                row.error(format!("a matrix of {size} columns has no more than {size} rows"))
            );
        }
        for (column, cell) in (0..).zip(row.cells()) {
            let weight: Weight = cell.parse().map_err(|cause| row.error(cause))?;
            if weight.as_decimal() != 0.0 {
                let edge = [height as u32, column];
                graph.join(edge, Some(weight)).map_err(|cause| row.error(cause))?;
            }
        }
        height += 1;
    }
    if height < size {
        return Err(source.error(format!("the matrix has {size} columns, but {height} row(s)")));
    }
    if !graph.is_directed() && !graph.is_symmetric() {
        graph.notes.push("the matrix is not symmetric, but its edges are read as two-way".into());
    }
    Ok(())
}
