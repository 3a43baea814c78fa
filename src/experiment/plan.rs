//! What a comparison runs: every problem with every algorithm, on every seed.

use serde::{Deserialize, Serialize};

use super::algorithm::Value;
use super::sweep::{MAX_GROUPS, Sweep, without_repeats};
use super::{Algorithm, ExperimentError};
use crate::evolution::Settings;
use crate::notation::{ProblemJson, built_in, check_format, format_of, json_text, text};
use crate::rules::Problem;
use crate::sorting::sort;
use crate::words::{CommandLine, grouped, slug};

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub problems: Vec<Problem>,
    /// The [`problem_id`] of each.
    pub problem_ids: Vec<String>,
    pub algorithms: Vec<Algorithm>,
    /// Ranges from a first to a last seed, in order, with gaps between them.
    pub seeds: Vec<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct PlanJson {
    format: u64,
    problems: Vec<ProblemJson>,
    settings: Vec<Algorithm>,
    seeds: Vec<[u64; 2]>,
}

impl Plan {
    /// What is compared if no board is named.
    pub const DEFAULT_BOARDS: [&str; 7] =
        ["english", "french", "triangle", "cross", "plus", "pyramid", "arrow"];
    pub const MAX_RUNS: u64 = 10_000_000;

    /// Drops what is given twice, joins the seed ranges and checks the limits.
    pub fn new(
        problems: Vec<Problem>,
        algorithms: Vec<Algorithm>,
        mut seeds: Vec<[u64; 2]>,
    ) -> Result<Self, ExperimentError> {
        let bad = |message: String| Err(ExperimentError::BadPlan(message));
        let algorithms: Vec<_> =
            algorithms.into_iter().map(Algorithm::checked).collect::<Result<_, _>>()?;
        for (index, algorithm) in algorithms.iter().enumerate() {
            if algorithm.settings.fewest_moves {
                return bad(
                    "a comparison ends each run at its goal, so it cannot have fewest_moves".into(),
                );
            }
            for problem in &problems {
                algorithm.settings.check_for(problem)?;
            }
            // Their closures may differ, so neither can be dropped.
            let is_namesake = |other: &Algorithm| {
                other.name() == algorithm.name()
                    && (algorithm.own.is_some() || other.own.is_some())
                    && (other.own != algorithm.own || other.settings == algorithm.settings)
            };
            if algorithms[..index].iter().any(is_namesake) {
                let name = algorithm.name();
                return bad(format!("two strategies are named {name:?}; give each its own name"));
            }
        }
        let (problems, algorithms) = (without_repeats(problems), without_repeats(algorithms));
        let groups = problems.len() * algorithms.len();
        if !(1..=MAX_GROUPS).contains(&groups) {
            return bad(format!(
                "boards times settings make {groups} groups, but there must be 1 to {MAX_GROUPS}"
            ));
        }
        if seeds.is_empty() || seeds.iter().any(|[first, last]| first > last) {
            return bad("a range of seeds is empty".to_owned());
        }
        sort(&mut seeds);
        seeds.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1].saturating_add(1);
            kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
            touches
        });
        let problem_ids = problems.iter().map(problem_id).collect();
        let plan = Self { problems: named_apart(problems), problem_ids, algorithms, seeds };
        if plan.runs() > Self::MAX_RUNS {
            let (runs, most) = (grouped(plan.runs()), grouped(Self::MAX_RUNS));
            return bad(format!("groups times seeds make {runs} runs, but the limit is {most}"));
        }
        Ok(plan)
    }

    /// Each problem with each algorithm. Groups are known by their index here.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (&Problem, &Algorithm)> {
        (0..self.problems.len() * self.algorithms.len()).map(|index| self.group(index))
    }

    pub fn group(&self, index: usize) -> (&Problem, &Algorithm) {
        (
            &self.problems[index / self.algorithms.len()],
            &self.algorithms[index % self.algorithms.len()],
        )
    }

    pub fn all_seeds(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.seeds.clone().into_iter().flat_map(|[first, last]| first..=last)
    }

    pub fn has_seed(&self, seed: u64) -> bool {
        let next = self.seeds.partition_point(|range| range[1] < seed);
        self.seeds.get(next).is_some_and(|range| range[0] <= seed)
    }

    pub fn runs(&self) -> u64 {
        let lengths = self.seeds.iter().map(|[first, last]| (last - first).saturating_add(1));
        lengths.fold(0, u64::saturating_add).saturating_mul(self.groups().len() as u64)
    }

    /// What sets an algorithm apart from the plan's others, if it has any.
    pub fn algorithm_label(&self, algorithm: &Algorithm) -> String {
        let sets_apart = |(name, value): &Value| {
            // A name that the user gave stands for its settings.
            let mut others = self.algorithms.iter().filter(|other| match *name {
                "strategy" => true,
                "generations" if !other.has_generations() => false,
                _ => other.alias == algorithm.alias,
            });
            others.any(|other| other.value_or_default(name).as_ref() != Some(value))
        };
        // A program can plan twins, which only an ignored setting tells apart.
        let has_twin = self.algorithms.iter().filter(|c| c.is_twin_of(algorithm)).count() > 1;
        let shown = algorithm.values().filter(|v| has_twin || !algorithm.settings.ignores(v.0));
        shown.filter(sets_apart).map(value_label).collect::<Vec<_>>().join(", ")
    }

    pub fn label(&self, group: usize) -> String {
        let (problem, algorithm) = self.group(group);
        group_label(problem.name(), &self.algorithm_label(algorithm), self.problems.len() == 1)
    }

    /// Each setting that some algorithm heeds, and the values that it takes.
    pub fn value_lists(&self) -> Vec<(&'static str, Vec<String>)> {
        let list = |name| {
            let values = self.algorithms.iter().filter_map(|algorithm| algorithm.value(name));
            (name, without_repeats(values))
        };
        let lists = Settings::NAMES.into_iter().map(list);
        lists.filter(|(_, values)| !values.is_empty()).collect()
    }

    /// The settings that take more than one value.
    pub fn varied(&self) -> Vec<(&'static str, Vec<String>)> {
        self.value_lists().into_iter().filter(|(_, values)| values.len() > 1).collect()
    }

    /// Where in the folder a problem is kept, unless it is built in.
    pub fn board_file(&self, index: usize) -> Option<String> {
        let problem = &self.problems[index];
        let is_built_in = built_in(problem.name()).is_ok_and(|usual| usual == *problem);
        (!is_built_in).then(|| format!("boards/{}-{}.txt", index + 1, slug(problem.name())))
    }

    /// Whether `peglab compare` makes these algorithms from their lists of values. A program can
    /// also pick some of the combinations, or bring its own operators.
    fn is_every_combination(&self) -> bool {
        let is_planned = |made: &Algorithm| self.algorithms.iter().any(|c| c.is_twin_of(made));
        let made = Sweep(self.value_lists()).algorithms();
        self.algorithms.iter().all(|algorithm| algorithm.meaning().is_none())
            && made.is_ok_and(|(made, _)| made.iter().all(is_planned))
    }

    /// The commands that repeat the comparison from inside its folder, one for each range of seeds.
    /// There are none if only a program can.
    pub fn commands(&self, is_analyzed: bool) -> Vec<CommandLine> {
        if !self.is_every_combination() {
            return Vec::new();
        }
        let mut boards = CommandLine::peglab("compare");
        for (index, problem) in self.problems.iter().enumerate() {
            boards = boards.word(self.board_file(index).unwrap_or(problem.name().to_owned()));
        }
        let flags = self.setting_flags().switch("analyze", is_analyzed);
        let command = |[first, last]: &[u64; 2]| {
            boards.clone().flag("runs", last - first + 1).flag("seed", first).then(flags.clone())
        };
        self.seeds.iter().map(command).collect()
    }

    /// The values of each setting that does not just have its default.
    pub fn setting_flags(&self) -> CommandLine {
        // Beside --evaluations, the generations have no default.
        let has_evaluations = self.algorithms[0].budget().1.is_some();
        let changed = self.value_lists().into_iter().filter(|(name, values)| {
            values[..] != *Settings::default_value(name).as_slice()
                || Settings::defaults_for(&self.problems).iter().any(|default| default.0 == *name)
                || has_evaluations && ["generations", "evaluations"].contains(name)
        });
        CommandLine::default().flags(changed.map(|(name, values)| (name, values.join(","))))
    }

    pub fn seed_ranges(&self) -> String {
        self.seeds
            .iter()
            .map(|[first, last]| format!("{first} to {last}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// How another plan's groups differ from these, if they do.
    pub fn group_difference(&self, other: &Self) -> Option<String> {
        let names =
            |plan: &Self| plan.problems.iter().map(Problem::name).collect::<Vec<_>>().join(", ");
        if names(self) != names(other) {
            return Some(format!("its boards are {}, not {}", names(other), names(self)));
        }
        if let Some((problem, _)) = self.problems.iter().zip(&other.problems).find(|(a, b)| a != b)
        {
            return Some(format!(
                "its board {} has other holes, pegs, directions, goal or objective",
                problem.name()
            ));
        }
        let mut lists = self.value_lists().into_iter().zip(other.value_lists());
        let changed = lists.find(|(a, b)| a.0 == b.0 && a != b);
        let flag = changed.map(|((name, ours), (_, theirs))| {
            format!("it has {name} {}, not {}", theirs.join(","), ours.join(","))
        });
        flag.or_else(|| {
            (self.algorithms != other.algorithms).then(|| "its settings differ".to_owned())
        })
    }

    pub fn to_json(&self) -> String {
        let problems = self.problems.iter().map(ProblemJson::new).collect();
        let plan = PlanJson {
            format: format_of(&self.problems),
            problems,
            settings: self.algorithms.clone(),
            seeds: self.seeds.clone(),
        };
        json_text(&plan)
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let value: serde_json::Value = serde_json::from_str(&text::decode(bytes)?)?;
        value["format"].as_u64().map(check_format).transpose()?;
        let plan: PlanJson = serde_json::from_value(value)?;
        let problems = plan.problems.iter().map(ProblemJson::problem).collect::<Result<_, _>>()?;
        Ok(Self::new(problems, plan.settings, plan.seeds)?)
    }
}

/// A checksum of all of a problem but its name, such as `p1c291ca3`. Files hold it, so it never
/// changes. The letter keeps a spreadsheet from taking it for a number.
pub(super) fn problem_id(problem: &Problem) -> String {
    let ProblemJson { lattice, rows, goal, aim, .. } = ProblemJson::new(problem);
    let text = format!("{lattice} {} {goal}{}", rows.join("/"), aim.lines());
    format!("p{:08x}", crc32fast::hash(text.as_bytes()))
}

/// A setting in a label. Some values need no name.
pub(super) fn value_label((name, value): Value) -> String {
    match name {
        "strategy" | "variation" | "selection" => value,
        _ => format!("{name} {value}"),
    }
}

pub(super) fn group_label(board: &str, variant: &str, is_only_board: bool) -> String {
    match variant {
        "" => board.to_owned(),
        _ if is_only_board => variant.to_owned(),
        _ => format!("{board}: {variant}"),
    }
}

/// Numbers the problems that share a name, so that no table mixes them up.
fn named_apart(problems: Vec<Problem>) -> Vec<Problem> {
    let mut kept: Vec<Problem> = Vec::new();
    for mut problem in problems {
        let stem: String = problem.name().chars().take(Problem::MAX_NAME - 10).collect();
        let mut number = 1;
        while kept.iter().any(|other| other.name() == problem.name()) {
            number += 1;
            let renamed = problem.renamed(&format!("{stem} ({number})"));
            problem = renamed.expect("a number keeps a name valid");
        }
        kept.push(problem);
    }
    kept
}
