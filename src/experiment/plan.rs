//! What a comparison runs: every problem with every setting, on every seed.

use serde::{Deserialize, Serialize};

use super::ExperimentError;
use crate::evolution::Settings;
use crate::notation::{FORMAT, ProblemJson, built_in, check_format, text};
use crate::rules::Problem;
use crate::words::{grouped, shell, slug, to_type};

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub problems: Vec<Problem>,
    pub settings: Vec<Settings>,
    /// Ranges from a first to a last seed, in order, with gaps between them.
    pub seeds: Vec<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct PlanJson {
    format: u64,
    problems: Vec<ProblemJson>,
    settings: Vec<Settings>,
    seeds: Vec<[u64; 2]>,
}

impl Plan {
    pub const MAX_GROUPS: usize = 200;
    pub const MAX_RUNS: u64 = 10_000_000;

    /// Drops what is given twice, joins the seed ranges and checks the limits.
    pub fn new(
        problems: Vec<Problem>,
        settings: Vec<Settings>,
        mut seeds: Vec<[u64; 2]>,
    ) -> Result<Self, ExperimentError> {
        let bad = |message: String| Err(ExperimentError::BadPlan(message));
        let (problems, settings) = (without_repeats(problems), without_repeats(settings));
        let groups = problems.len() * settings.len();
        if !(1..=Self::MAX_GROUPS).contains(&groups) {
            return bad(format!(
                "boards times settings make {groups} groups, but there must be 1 to {}",
                Self::MAX_GROUPS
            ));
        }
        settings.iter().try_for_each(Settings::check)?;
        if seeds.is_empty() || seeds.iter().any(|[first, last]| first > last) {
            return bad("a range of seeds is empty".to_owned());
        }
        seeds.sort_unstable();
        seeds.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1].saturating_add(1);
            kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
            touches
        });
        let plan = Self { problems: named_apart(problems), settings, seeds };
        if plan.runs() > Self::MAX_RUNS {
            let (runs, most) = (grouped(plan.runs()), grouped(Self::MAX_RUNS));
            return bad(format!("groups times seeds make {runs} runs, but the limit is {most}"));
        }
        Ok(plan)
    }

    /// Each problem with each of the settings. Groups are known by their index here.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (&Problem, &Settings)> {
        (0..self.problems.len() * self.settings.len()).map(|index| self.group(index))
    }

    pub fn group(&self, index: usize) -> (&Problem, &Settings) {
        (&self.problems[index / self.settings.len()], &self.settings[index % self.settings.len()])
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

    /// What sets these settings apart from the plan's others, if it has any.
    pub fn settings_label(&self, settings: &Settings) -> String {
        let varied = settings
            .values()
            .into_iter()
            .zip(self.value_lists())
            .filter(|(_, (_, all))| all.len() > 1);
        let word = |((name, value), _): ((&str, String), _)| match name {
            "strategy" | "variation" => value,
            _ => format!("{name} {value}"),
        };
        varied.map(word).collect::<Vec<_>>().join(", ")
    }

    pub fn label(&self, group: usize) -> String {
        let (problem, settings) = self.group(group);
        match self.settings_label(settings).as_str() {
            "" => problem.name().to_owned(),
            label if self.problems.len() == 1 => label.to_owned(),
            label => format!("{}: {label}", problem.name()),
        }
    }

    /// Each setting's name, and the values that it takes.
    pub fn value_lists(&self) -> [(&'static str, Vec<String>); 7] {
        std::array::from_fn(|index| {
            let values = self.settings.iter().map(|settings| settings.values()[index].1.clone());
            (self.settings[0].values()[index].0, without_repeats(values.collect()))
        })
    }

    /// Where in the folder a problem is kept, unless it is built in.
    pub fn board_file(&self, index: usize) -> Option<String> {
        let problem = &self.problems[index];
        let is_built_in = built_in(problem.name()).is_ok_and(|usual| usual == *problem);
        (!is_built_in).then(|| format!("boards/{}-{}.txt", index + 1, slug(problem.name())))
    }

    /// The commands that repeat the comparison from inside its folder, one for each range of seeds.
    pub fn commands(&self) -> Vec<String> {
        let board = |(index, problem): (usize, &Problem)| {
            shell(&self.board_file(index).unwrap_or(problem.name().to_owned()))
        };
        let boards = self.problems.iter().enumerate().map(board).collect::<Vec<_>>().join(" ");
        let lists = self.value_lists().into_iter().zip(Settings::default().values());
        let changed = lists.filter(|((_, values), (_, usual))| *values != [usual.clone()]);
        let flags: String =
            changed.map(|((name, values), _)| format!(" --{name} {}", values.join(","))).collect();
        let command = |[first, last]: &[u64; 2]| {
            format!("peglab compare {boards} --runs {} --seed {first}{flags}", last - first + 1)
        };
        self.seeds.iter().map(command).collect()
    }

    /// The same for people, one a line.
    pub fn commands_to_type(&self) -> String {
        self.commands().iter().map(|command| to_type(command)).collect::<Vec<_>>().join("\n")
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
                "its board {} has other holes, pegs, directions or goal",
                problem.name()
            ));
        }
        let changed = self.value_lists().into_iter().zip(other.value_lists()).find(|(a, b)| a != b);
        let flag = changed.map(|((name, ours), (_, theirs))| {
            format!("it has --{name} {}, not {}", theirs.join(","), ours.join(","))
        });
        flag.or_else(|| (self.settings != other.settings).then(|| "its settings differ".to_owned()))
    }

    pub fn to_json(&self) -> String {
        let problems = self.problems.iter().map(ProblemJson::new).collect();
        let plan = PlanJson {
            format: FORMAT,
            problems,
            settings: self.settings.clone(),
            seeds: self.seeds.clone(),
        };
        serde_json::to_string_pretty(&plan).expect("a plan has only text for keys") + "\n"
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let value: serde_json::Value = serde_json::from_str(&text::decode(bytes)?)?;
        value["format"].as_u64().map(check_format).transpose()?;
        let plan: PlanJson = serde_json::from_value(value)?;
        let problems = plan.problems.iter().map(ProblemJson::problem).collect::<Result<_, _>>()?;
        Ok(Self::new(problems, plan.settings, plan.seeds)?)
    }
}

fn without_repeats<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Numbers the problems that share a name, so that no table mixes them up.
fn named_apart(problems: Vec<Problem>) -> Vec<Problem> {
    let mut kept: Vec<Problem> = Vec::new();
    for mut problem in problems {
        let stem: String = problem.name().chars().take(Problem::MAX_NAME - 10).collect();
        let mut number = 1;
        while kept.iter().any(|other| other.name() == problem.name()) {
            number += 1;
            let renamed = Problem::new(
                &format!("{stem} ({number})"),
                problem.board().clone(),
                problem.start(),
                problem.goal(),
            );
            problem = renamed.expect("a number keeps a name valid");
        }
        kept.push(problem);
    }
    kept
}
