//! Results as SVG charts, text tables and HTML pages.
//!
//! An [`AuditReport`] or a [`ProtectReport`] is a page, JSON and a summary for the terminal. The
//! charts and tables that they are made of are plain data, and whatever text they are given stays text.
//!
//! ```
//! use fitprint_report::chart::{Axis, Chart, Guide, Plot, Trace};
//! use fitprint_report::{TextTable, percent};
//!
//! let accuracy = [(1.0, 0.46), (3.0, 0.63), (7.0, 0.78)];
//! let plot = Plot::new("Steps alone", Axis::new("Days"), Axis::rate("Accuracy"))
//!     .trace(Trace::line("Forest", accuracy))
//!     .guide(Guide::new("chance", 1.0 / 15.0));
//! assert!(plot.to_svg().starts_with("<svg"));
//!
//! let table = TextTable::new(["Days", "Accuracy"])
//!     .rows(accuracy.map(|(days, rate)| [days.to_string(), percent(rate)]));
//! assert!(table.to_string().ends_with("   7     78.0%\n"));
//! ```

mod audit;
pub mod biometric;
pub mod chart;
pub mod kazlouski;
mod origin;
mod page;
mod protect;
mod text;

pub use audit::AuditReport;
pub use origin::Origin;
pub use protect::ProtectReport;
pub use text::{TextTable, percent};
