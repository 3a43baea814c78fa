//! A ranking's result in words.

use super::ranking::{Evidence, Question, Ranking};
use crate::experiment::group::Group;
use crate::experiment::pair::{suffice, unsettled};
use crate::experiment::sweep::without_repeats;
use crate::sorting::sort_by_key;
use crate::words::{counted, grouped, listed, p_value, rounded};

impl Question {
    /// The word for the first of so many, its noun, the preposition before a venue, and what the
    /// venues are.
    fn words(self, entrants: usize) -> [&'static str; 4] {
        match self {
            Self::HardestBoard if entrants == 2 => ["harder", "problem", "under", "setting"],
            Self::BestSettings if entrants == 2 => ["better", "setting", "on", "problem"],
            Self::HardestBoard => ["hardest", "problem", "under", "setting"],
            Self::BestSettings => ["best", "setting", "on", "problem"],
        }
    }

    /// What can be said of the first without any test.
    fn extreme(self) -> &'static str {
        match self {
            Self::HardestBoard => "cost the most",
            Self::BestSettings => "cost the least",
        }
    }
}

impl Ranking<'_> {
    /// The answer, with its margin and its evidence.
    fn in_full(&self) -> String {
        let ([most, noun, at, _], count) =
            (self.question.words(self.order.len()), self.order.len());
        let venue = match self.question {
            Question::HardestBoard if self.group(0).variant.is_empty() => String::new(),
            Question::HardestBoard | Question::BestSettings => format!(" {at} {}", self.venue()),
        };
        if self.leaders() > 1 {
            let names =
                listed(&(0..self.leaders()).map(|at| self.name(at)).collect::<Vec<_>>(), "and");
            return match self.group(0).ert_evaluations {
                Some(ert) => format!(
                    "{names} tie as the {most}{venue}, at {} evaluations a win.",
                    rounded(ert)
                ),
                None => format!(
                    "{names} had no win{venue}, so the {most} is not known: try a larger budget."
                ),
            };
        }
        let rank = match count {
            2 => format!("the {most} {noun}"),
            _ => format!("the {most} of {}", counted(count, noun)),
        };
        let (name, margin, support) = (self.name(0), self.margin(), self.support());
        if self.is_shown() {
            return format!("{name} is {rank}{venue}: {margin}. {support}");
        }
        let extreme = self.question.extreme();
        format!(
            "The runs do not settle which is {rank}{venue}. In this sample {name} {extreme}: {margin}. {support}"
        )
    }

    fn margin(&self) -> String {
        let (first, last) = (self.group(0), self.order.len() - 1);
        let Some(ert) = first.ert_evaluations.map(rounded) else {
            let Group { solved, runs, .. } = self.group(1);
            let (next, solved, runs) = (self.name(1), grouped(solved), grouped(runs));
            return format!("no run won it, while {solved} of {runs} won {next}");
        };
        let against = |place: usize| match (self.question, self.group(place).solved) {
            (Question::HardestBoard, _) => {
                format!("{} on {}", excess(self.ratio(place), true), self.name(place))
            }
            (Question::BestSettings, 0) => format!("{} never won", self.name(place)),
            (Question::BestSettings, _) => {
                format!("{} needs {}", self.name(place), excess(self.ratio(place), false))
            }
        };
        let but = if self.question == Question::BestSettings { "while " } else { "" };
        match (last, self.question) {
            (1, _) => format!("a win costs {ert} evaluations, {but}{}", against(1)),
            (_, Question::HardestBoard) => format!(
                "a win costs {ert} evaluations, {}, the next hardest, and {}, the easiest",
                against(1),
                against(last)
            ),
            (_, Question::BestSettings) => format!(
                "a win costs {ert} evaluations, while the runner-up {}, and the last-placed {}",
                against(1),
                against(last)
            ),
        }
    }

    /// A sentence for each kind of evidence that there is, or one for all if there are many.
    fn support(&self) -> String {
        let others = self.order.len() - 1;
        let kinds = [
            Evidence::Shown,
            Evidence::ShownEarly,
            Evidence::NotShown,
            Evidence::InLongRuns,
            Evidence::TooFewRuns,
            Evidence::Contrary,
            Evidence::Untested,
        ];
        let sentence = |evidence: Evidence| {
            let places = self.places_with(evidence);
            let names =
                listed(&places.iter().map(|&at| self.short_name(at)).collect::<Vec<_>>(), "and");
            let tests = places.iter().filter_map(|&place| self.pair(place));
            let ps = tests.clone().map(|pair| pair.test.p_holm);
            let is_one = places.len() == 1;
            let highest = p_clause(ps.clone().fold(0.0, f64::max), if is_one { "=" } else { "≤" });
            let lowest = p_clause(ps.fold(1.0, f64::min), if is_one { "=" } else { "≥" });
            let (&place, is_all) = (places.first()?, places.len() == others);
            Some(match evidence {
                Evidence::Shown if others == 1 => {
                    format!("That gap is too large to be chance ({highest}).")
                }
                Evidence::Shown if is_all => {
                    format!("Each of its gaps to the others is too large to be chance ({highest}).")
                }
                Evidence::Shown => {
                    format!("Its gap to {names} is too large to be chance ({highest}).")
                }
                Evidence::NotShown if is_all => {
                    format!("That could be chance ({lowest}).")
                }
                Evidence::NotShown => format!("Its gap to {names} could be chance ({lowest})."),
                Evidence::ShownEarly => format!(
                    "It differs from {names} within what both could spend, {}{} evaluations \
                     ({highest}), but many wins came later. Give all one budget in evaluations.",
                    if is_one { "" } else { "as few as " },
                    grouped(tests.map(|pair| pair.horizon).min()?)
                ),
                Evidence::InLongRuns => format!(
                    "Typical runs show no difference from {names} ({lowest}). Yet the intervals of the ERTs do not \
                     overlap, so the gap may come from a few long runs."
                ),
                Evidence::TooFewRuns if is_all => format!("But {}.", self.too_few(place)),
                Evidence::TooFewRuns => format!("Against {names}, {}.", self.too_few(place)),
                Evidence::Contrary => format!(
                    "Against {names}, typical runs point the other way ({highest}), so the gap comes from a few long runs."
                ),
                Evidence::Untested => {
                    format!(
                        "It is not tested against {names}, since the budgets differ{}.",
                        self.budgets(place).filter(|_| is_one).unwrap_or_default()
                    )
                }
            })
        };
        let sentences: Vec<_> = kinds.into_iter().filter_map(sentence).collect();
        if sentences.len() <= 2 {
            return sentences.join(" ");
        }
        format!(
            "The tests show its lead over {} of the {} others. The report's table of pairs has the rest.",
            self.places_with(Evidence::Shown).len(),
            others
        )
    }

    fn budgets(&self, place: usize) -> Option<String> {
        let [first, other] =
            [self.group(0).budget_evaluations?, self.group(place).budget_evaluations?];
        Some(format!(": {} evaluations against {}", grouped(first), grouped(other)))
    }

    fn too_few(&self, place: usize) -> String {
        let is_paired = self.pair(place).is_some_and(|pair| pair.test.is_paired);
        let needed = (1..).find(|&runs| suffice([runs; 2], is_paired, unsettled(self.pairs)));
        let runs = self.group(0).runs.min(self.group(place).runs);
        format!(
            "{} {} too few to show any difference, which takes at least {} in each group",
            counted(runs, "run"),
            if runs == 1 { "is" } else { "are" },
            needed.expect("enough runs always suffice")
        )
    }
}

/// The sentences on some rankings of one question.
/// Up to `most` of them get a paragraph each.
pub fn answer(rankings: &[Ranking], most: usize) -> Vec<String> {
    if rankings.len() <= most {
        rankings.iter().map(Ranking::in_full).collect()
    } else {
        vec![in_brief(rankings)]
    }
}

/// Who leads where, for more rankings than can each have a paragraph.
fn in_brief(rankings: &[Ranking]) -> String {
    let (entrants, count) =
        (rankings.iter().map(|c| c.order.len()).max().unwrap_or(0), rankings.len());
    let [most, noun, at, venue] = rankings[0].question.words(entrants);
    let extreme = rankings[0].question.extreme();
    let clear: Vec<_> = rankings.iter().filter(|ranking| ranking.leaders() == 1).collect();
    let led_by = |name: &String| -> Vec<_> {
        clear.iter().filter(|ranking| ranking.name(0) == *name).map(|c| c.venue()).collect()
    };
    let mut leaders = without_repeats(clear.iter().map(|ranking| ranking.name(0)));
    sort_by_key(&mut leaders, |name| std::cmp::Reverse(led_by(name).len()));
    let shown = rankings.iter().filter(|ranking| ranking.is_shown()).count();
    let claim = match &leaders[..] {
        [] => {
            return format!(
                "No {noun} is the {most} {at} any {venue}: the leaders tie, or never won."
            );
        }
        [only] if clear.len() == count => {
            let all = if count == 2 {
                format!("both {venue}s")
            } else {
                format!("all {}", counted(count, venue))
            };
            // A setting needs no introduction, but a problem does.
            let venues: Vec<_> = rankings.iter().map(Ranking::venue).collect();
            let all = match rankings[0].question {
                Question::BestSettings => format!("{all}: {}", listed(&venues, "and")),
                Question::HardestBoard => all,
            };
            match shown == count {
                true => format!("{only} is the {most} {noun} {at} {all}."),
                false => format!("In this sample {only} {extreme} {at} {all}."),
            }
        }
        _ => {
            let each = |name: &String| format!("{name} {at} {}", briefly(&led_by(name), venue));
            let mut parts: Vec<_> = leaders.iter().take(3).map(each).collect();
            parts.extend((leaders.len() > 3).then(|| "others elsewhere".to_owned()));
            let tied: Vec<_> =
                rankings.iter().filter(|c| c.leaders() > 1).map(Ranking::venue).collect();
            parts.extend(
                (!tied.is_empty())
                    .then(|| format!("and not settled {at} {}", briefly(&tied, venue))),
            );
            format!("In this sample the {noun} that {extreme} was {}.", parts.join("; "))
        }
    };
    let ratios = clear.iter().map(|ranking| ranking.ratio(1));
    let least = ratios.clone().fold(f64::INFINITY, f64::min);
    let up_to = match ratios.fold(least, f64::max) {
        f64::INFINITY => " or more".to_owned(),
        most if factor(most) == factor(least) => String::new(),
        most => format!(" to {}", factor(most)),
    };
    let margin = match least {
        f64::INFINITY => String::new(),
        _ => format!(
            " The leader and the runner-up differ in cost by a factor of {}{up_to}.",
            factor(least)
        ),
    };
    let support = match shown {
        0 if rankings.iter().all(|ranking| ranking.evidence(1) == Evidence::TooFewRuns) => {
            format!("But {}.", rankings[0].too_few(1))
        }
        0 => format!("But {at} no {venue} do the runs show a clear leader."),
        _ if shown == count => format!("The runs show the lead {at} every {venue}."),
        _ => format!("The runs show a clear leader {at} {shown} of the {}.", counted(count, venue)),
    };
    format!("{claim}{margin} {support}")
}

/// One or two names, or else their count.
fn briefly(names: &[String], noun: &str) -> String {
    if names.len() <= 2 { names.join(" and ") } else { counted(names.len(), noun) }
}

/// Such as `8% more` or `3.4 times as many`, and with `is_before_noun` a `than` or an `as`.
fn excess(ratio: f64, is_before_noun: bool) -> String {
    let (amount, link) = match ratio {
        ..1.01 => ("under 1% more".to_owned(), " than"),
        ..1.95 => (format!("{:.0}% more", 100.0 * (ratio - 1.0)), " than"),
        _ => (format!("{} times as many", factor(ratio)), " as"),
    };
    amount + if is_before_noun { link } else { "" }
}

fn factor(ratio: f64) -> String {
    match ratio {
        ..1.095 => format!("{ratio:.2}"),
        ..9.95 => format!("{ratio:.1}"),
        _ => rounded(ratio),
    }
}

/// Such as `p = 0.0060` or `p < 0.0001`.
fn p_clause(p: f64, relation: &str) -> String {
    match p_value(p) {
        _ if p >= 0.995 => "p = 1".to_owned(),
        _ if p >= 0.1 => format!("p {relation} {p:.2}"),
        tiny if tiny.starts_with('<') => format!("p {tiny}"),
        number => format!("p {relation} {number}"),
    }
}
