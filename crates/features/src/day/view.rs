use std::collections::BTreeMap;

use fitprint_core::{Aggregation, Channel, Interval};
use fitprint_windowing::Window;

use crate::slots::Slots;

/// One day, at whichever resolution each feature asks for.
///
/// `None` means that no day has it, so there is no such column. NaN means that this day lacks it.
pub(super) struct Day<'a> {
    channels: &'a BTreeMap<Channel, Interval>,
    /// Coarsest first.
    views: &'a [Window<'a>],
    /// An hour, or more if some channel is coarser.
    slot: Interval,
}

impl<'a> Day<'a> {
    pub(super) fn new(channels: &'a BTreeMap<Channel, Interval>, views: &'a [Window<'a>]) -> Self {
        let within_day = channels.values().filter(|&&interval| interval < Interval::DAY);
        let holds_all =
            |&slot: &Interval| within_day.clone().all(|cell| cell.count_in(slot).is_some());
        let mut slots = [1, 2, 3, 4, 6, 8, 12]
            .into_iter()
            .filter_map(|hours| Interval::from_minutes(60 * hours));
        Self { channels, views, slot: slots.find(holds_all).unwrap_or(Interval::DAY) }
    }

    pub(super) fn is_weekend(&self) -> bool {
        self.views.first().is_some_and(Window::is_weekend)
    }

    pub(super) fn is_worn(&self) -> bool {
        self.views.iter().any(Window::is_worn)
    }

    /// A channel's sum or mean over the day.
    pub(super) fn total(&self, channel: Channel) -> Option<f64> {
        self.channels.get(&channel)?;
        Some(
            self.view(channel, Interval::DAY)
                .map_or(f64::NAN, |view| Slots::of(view, channel, 1)[0]),
        )
    }

    /// A channel by time of day, with amounts as so much an hour.
    pub(super) fn slots(&self, channel: Channel) -> Option<Slots> {
        self.channels.get(&channel)?.count_in(self.slot)?;
        let count = self.slot.count_in(Interval::DAY).filter(|&count| count > 1)?;
        let Some(view) = self.view(channel, self.slot) else {
            return Some(std::iter::repeat_n(f64::NAN, count).collect());
        };
        let slots = Slots::of(view, channel, count);
        Some(match channel.aggregation() {
            Aggregation::Sum => slots.map(|amount| amount * (count as f64 / 24.0)),
            Aggregation::Mean => slots,
        })
    }

    /// A channel's minutes, in order.
    pub(super) fn minutes(&self, channel: Channel) -> Option<&'a [f32]> {
        self.channels.get(&channel).filter(|&&finest| finest == Interval::MINUTE)?;
        let view =
            self.view(channel, Interval::MINUTE).filter(|view| view.interval() == Interval::MINUTE);
        Some(view.and_then(|view| view.values(channel)).unwrap_or_default())
    }

    /// The day's steps, or else as many as its distance would take.
    pub(super) fn total_activity(&self) -> Option<f64> {
        self.total(Channel::Steps).or_else(|| self.total(Channel::Distance).map(steps_for))
    }

    /// Steps an hour, or else as many as the distance would take.
    pub(super) fn activity(&self) -> Option<Slots> {
        self.slots(Channel::Steps).or_else(|| Some(self.slots(Channel::Distance)?.map(steps_for)))
    }

    /// The coarsest view that has the channel in cells that make up `interval`.
    fn view(&self, channel: Channel, interval: Interval) -> Option<&'a Window<'a>> {
        let fits = |view: &Window<'_>| {
            interval == Interval::DAY || view.interval().count_in(interval).is_some()
        };
        self.views.iter().find(|view| fits(view) && view.present(channel).next().is_some())
    }
}

fn steps_for(metres: f64) -> f64 {
    metres / 0.72
}
