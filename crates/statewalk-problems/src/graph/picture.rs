//! A graph on a report page.

use serde_json::{Value, json};
use statewalk::erased::Picture;

use super::{Graph, Weights};

/// A larger graph is a blot, and takes seconds to lay out.
const MAX_VERTICES: usize = 600;
const MAX_ARCS: usize = 20_000;

impl Graph {
    /// The picture of a solution whose answer is its vertices in order.
    pub(crate) fn walk_picture(&self, is_closed: bool) -> Picture {
        let mut picture = self.picture(concat!(include_str!("layout.js"), include_str!("walk.js")));
        if let Value::Object(setting) = &mut picture.setting {
            setting.insert("isClosed".into(), is_closed.into());
        }
        picture
    }

    pub(crate) fn picture(&self, script: &'static str) -> Picture {
        let arcs = self.adjacency();
        let fits = arcs.vertex_count() <= MAX_VERTICES && arcs.arc_count() <= MAX_ARCS;
        let setting = fits.then(|| {
            json!({
                "names": Vec::from_iter(arcs.vertices().map(|vertex| self.name(vertex))),
                "arcs": Vec::from_iter(arcs.pairs()),
                "isDirected": self.is_directed(),
                "weights": match self.weights() {
                    Weights::None => Value::Null,
                    Weights::Whole(weights) => json!(weights),
                    Weights::Decimal(weights) => json!(weights),
                },
            })
        });
        Picture { script, setting: setting.into() }
    }
}
