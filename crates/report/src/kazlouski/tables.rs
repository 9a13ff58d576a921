use fitprint_attack::attribute::{AttributeResult, Census, Question};

use crate::{TextTable, percent};

/// Table 1: who was trained on, and who was tested.
pub fn data_sets(result: &AttributeResult) -> TextTable {
    let classes = questions(result).flat_map(|question| [true, false].map(|it| question.class(it)));
    let header = ["Data", "People", "Days", "Days a person"].map(String::from);
    let row = |(name, census): (&str, &Census)| {
        let Census { people, days, days_a_person: (fewest, most), answers, .. } = census;
        let counts = answers.iter().flat_map(|&[no, yes]| [yes, no]).map(|it| it.to_string());
        let sizes = [name.into(), people.to_string(), days.to_string(), format!("{fewest}-{most}")];
        Vec::from_iter(sizes.into_iter().chain(counts))
    };
    TextTable::new(header.into_iter().chain(classes))
        .rows([("training", &result.training), ("test", &result.test)].map(row))
}

/// Table 2: how well each question was answered, by day and by person.
pub fn inference(result: &AttributeResult) -> TextTable {
    let whole = ["Attribute", "Best fold", "All folds", "Test days"];
    let by_class = ["Class", "Precision", "Recall", "F1", "People right"];
    let mut table = TextTable::new(whole.iter().chain(&by_class));
    for asked in &result.questions {
        let (best, pooled) =
            (percent(asked.validation.best), percent(asked.validation.pooled.value));
        let mut first = [asked.question.to_string(), best, pooled, asked.days.to_string()];
        for answer in [true, false] {
            let class = asked.classes[usize::from(answer)];
            let rates = class.days.map_or([f64::NAN; 3], |it| [it.precision, it.recall, it.f1]);
            let cells =
                std::mem::take(&mut first).into_iter().chain([asked.question.class(answer)]);
            table.push(
                cells
                    .chain(rates.map(percent))
                    .chain([format!("{}/{}", class.right, class.people)]),
            );
        }
    }
    table
}

/// Table 3: each description, with the chance of finding its target as assumed and as achieved.
pub fn anonymity_groups(result: &AttributeResult) -> TextTable {
    let counts = ["People", "Inferred for", "Found if all is right", "Found"].map(String::from);
    let mut table = TextTable::new(questions(result).map(|it| it.to_string()).chain(counts));
    for group in &result.anonymity.groups {
        let description =
            questions(result).zip(&group.answers).map(|(it, &answer)| it.class(answer));
        let chances = group.found.map_or([f64::NAN; 2], |found| [1.0 / group.people as f64, found]);
        let sizes = [group.people, group.inferred].map(|count| count.to_string());
        table.push(description.chain(sizes).chain(chances.map(percent)));
    }
    table
}

fn questions(result: &AttributeResult) -> impl Iterator<Item = Question> {
    result.questions.iter().map(|asked| asked.question)
}
