//! One generation's walks, tied to those of the generation before.

use std::sync::Arc;

use super::descent::Descent;
use super::member::Member;
use crate::evolution::{Birth, BredWalk, Evolution, Generation, LivingWalks, Merit, WalkId};
use crate::rules::Game;
use crate::sorting::sort_by_key;

/// A walk, and the step of descent that made its jumps. An exact copy shares its parent's step.
#[derive(Clone)]
pub(crate) struct Relative {
    pub walk: Arc<Member>,
    pub step: Arc<Descent>,
}

pub(crate) struct Family {
    pub generation: Generation,
    /// Best first.
    pub survivors: Vec<Relative>,
    /// The run's best walk so far.
    pub best: Relative,
    /// The survivors and any other walk that can be a parent, in the order of birth.
    living: Vec<Relative>,
}

impl Family {
    /// The generation that an evolution has just bred.
    pub fn new(evolution: &Evolution, generation: Generation, earlier: Option<&Self>) -> Self {
        let LivingWalks { survivors, others, best } = evolution.living_walks();
        let ranking: Vec<_> = survivors.iter().map(|walk| walk.birth.id).collect();
        let mut everyone: Vec<_> = survivors.into_iter().chain(others).collect();
        sort_by_key(&mut everyone, |walk| walk.birth.id);
        everyone.dedup_by_key(|walk| walk.birth.id);

        let known = |id| earlier.and_then(|earlier| earlier.find(id));
        let mut living = Vec::new();
        for walk in everyone {
            let parents = walk.birth.parents.map(|parent| parent.and_then(known));
            living.push(match known(walk.birth.id) {
                Some(relative) => relative.clone(),
                None => child_of(parents, walk, evolution, generation.number),
            });
        }

        let called = |id| find(&living, id).or(known(id)).expect("the roll has it").clone();
        let mut survivors: Vec<_> = ranking.into_iter().map(called).collect();
        // A fitness may rank them otherwise, but the score is what is shown.
        sort_by_key(&mut survivors, |survivor| survivor.walk.merit);
        Self { generation, survivors, best: called(best), living }
    }

    fn find(&self, id: WalkId) -> Option<&Relative> {
        find(&self.living, id).or((self.best.walk.id == id).then_some(&self.best))
    }

    /// The children of this generation that survive, can be parents, or are the best so far.
    pub fn newborn(&self) -> impl Iterator<Item = &Relative> {
        self.living.iter().filter(|relative| relative.walk.born == self.generation.number)
    }
}

fn find(living: &[Relative], id: WalkId) -> Option<&Relative> {
    living.binary_search_by_key(&id, |relative| relative.walk.id).ok().map(|place| &living[place])
}

fn child_of(
    parents: [Option<&Relative>; 2],
    walk: BredWalk,
    evolution: &Evolution,
    born: u32,
) -> Relative {
    let ending = walk.ending(evolution.problem().start());
    let BredWalk { birth, jumps, mutations } = walk;
    let score = evolution.problem().score(&jumps, ending);
    let count_moves = || Game::moves_of(&jumps).count() as u8;
    let moves = (evolution.score_to_shorten() == Some(score)).then(count_moves);
    let inherited = parents[0].map_or(&[][..], |parent| &parent.walk.jumps);
    let cut = jumps.iter().zip(inherited).take_while(|(own, parents)| own == parents).count();

    let (merit, is_copy) = (Merit { score: score as u8, moves }, cut == jumps.len());
    let Birth { id, parents: parent_ids, is_spliced } = birth;
    let walk = Arc::new(Member {
        id,
        born,
        cut,
        parents: parent_ids,
        is_spliced,
        jumps,
        mutations,
        ending,
        merit,
    });
    let step = match parents[0] {
        Some(parent) if is_copy => parent.step.clone(),
        first => {
            let parents = parents.iter().flatten().map(|parent| parent.walk.clone()).collect();
            Arc::new(Descent::new(walk.clone(), parents, first.map(|parent| &parent.step)))
        }
    };
    Relative { walk, step }
}
