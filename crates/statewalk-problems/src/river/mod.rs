//! Monks and monsters cross a river in one boat.

mod drawing;

use serde::Serialize;
use statewalk::Problem;
use statewalk::keys::{self, Keys};

use crate::InputError;

/// Everyone must get from the left bank to the right, in a boat that cannot cross empty. Monks may
/// never be outnumbered on a bank where any stand.
///
/// ```
/// use statewalk::Search;
/// use statewalk_problems::river::River;
///
/// let river = River::new(3, 3, 2)?;
/// assert_eq!(Search::new(&river).count()?.proved()?, 4u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct River {
    everyone: Party,
    seats: u32,
    boat_rule: bool,
}

/// Some monks and monsters, on a bank or in the boat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Party {
    /// The number of monks.
    pub monks: u32,
    /// The number of monsters.
    pub monsters: u32,
}

/// A bank of the river.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Where everyone starts.
    Left,
    /// Where everyone must end.
    Right,
}

/// Where everyone is between two crossings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Banks {
    /// Those on the left bank. The rest are on the right.
    #[serde(flatten)]
    pub left: Party,
    /// Where the boat lies.
    pub boat: Side,
}

impl Party {
    const NOBODY: Self = Self { monks: 0, monsters: 0 };

    fn with(self, others: Self) -> Self {
        Self { monks: self.monks + others.monks, monsters: self.monsters + others.monsters }
    }

    fn without(self, some: Self) -> Self {
        Self { monks: self.monks - some.monks, monsters: self.monsters - some.monsters }
    }
}

impl River {
    /// The most monks, and the most monsters.
    pub const MAX_OF_A_KIND: u32 = 1_000_000_000;

    /// The puzzle with a boat that holds up to `seats`.
    pub fn new(monks: u32, monsters: u32, seats: u32) -> Result<Self, InputError> {
        if monks.max(monsters) > Self::MAX_OF_A_KIND {
            let limit = Self::MAX_OF_A_KIND;
            return Err(InputError::new(format!(
                "the limit is {limit} monks and as many monsters"
            )));
        }
        if seats == 0 {
            return Err(InputError::new("the boat needs at least one seat"));
        }
        Ok(Self { everyone: Party { monks, monsters }, seats, boat_rule: false })
    }

    /// Sets whether monks may not be outnumbered in the boat either.
    #[must_use]
    pub fn boat_rule(self, boat_rule: bool) -> Self {
        Self { boat_rule, ..self }
    }

    /// The numbers of monsters that can safely leave `here` together with `monks`.
    #[inline]
    fn safe_company(&self, here: Party, monks: u32) -> std::ops::Range<u32> {
        let there = self.everyone.without(here);
        let (staying, landed) = (here.monks - monks, there.monks + monks);
        let mut fewest = u32::from(monks == 0);
        let mut too_many = here.monsters.min(self.seats - monks) + 1;
        if staying > 0 {
            fewest = fewest.max(here.monsters.saturating_sub(staying));
        }
        if landed > 0 {
            too_many = too_many.min((landed + 1).saturating_sub(there.monsters));
        }
        if self.boat_rule && monks > 0 {
            too_many = too_many.min(monks + 1);
        }
        fewest..too_many
    }
}

impl Problem for River {
    type State = Banks;
    /// Those who cross.
    type Move = Party;

    fn start(&self) -> Banks {
        Banks { left: self.everyone, boat: Side::Left }
    }

    /// Only safe loads are made: a large boat has far more unsafe ones.
    #[inline]
    fn moves<'p>(&'p self, banks: &Banks) -> impl Iterator<Item = Party> + use<'p> {
        let here = match banks.boat {
            Side::Left => banks.left,
            Side::Right => self.everyone.without(banks.left),
        };
        (0..here.monks.min(self.seats) + 1).flat_map(move |monks| {
            self.safe_company(here, monks).map(move |monsters| Party { monks, monsters })
        })
    }

    #[inline]
    fn apply(&self, banks: &mut Banks, &aboard: &Party) -> bool {
        *banks = match banks.boat {
            Side::Left => Banks { left: banks.left.without(aboard), boat: Side::Right },
            Side::Right => Banks { left: banks.left.with(aboard), boat: Side::Left },
        };
        true
    }

    #[inline]
    fn is_goal(&self, banks: &Banks) -> bool {
        banks.left == Party::NOBODY
    }

    fn keys(&self) -> impl Keys<Banks> {
        let size = [self.everyone.monks + 1, (self.everyone.monsters + 1) * 2];
        keys::grid(size, |banks: &Banks| {
            [banks.left.monks, banks.left.monsters * 2 + banks.boat as u32]
        })
    }
}
