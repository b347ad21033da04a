//! The answer to `protover`.

use lossage_engine::{Declaration, Kind, NAME, OptionId, Options, Value};

const SWITCHES: &str = "ping=1 setboard=1 playother=1 usermove=1 san=0 time=1 draw=1 sigint=0 sigterm=0 reuse=1 \
                        analyze=1 colors=0 nps=1 debug=1 memory=1 smp=1 exclude=1 egt=\"syzygy\"";

/// These are set by `memory`, `cores`, `hard`, `variant` and `egtpath`.
const WITH_COMMANDS: [OptionId; 5] =
    [OptionId::Hash, OptionId::Threads, OptionId::Ponder, OptionId::Chess960, OptionId::SyzygyPath];

pub(crate) fn lines(options: &Options) -> impl Iterator<Item = String> {
    let general = [format!("myname=\"{NAME}\" variants=\"normal,fischerandom\""), SWITCHES.to_owned()];
    let listed = Declaration::ALL.iter().filter(|declaration| !WITH_COMMANDS.contains(&declaration.id));
    // Thinking output has no field for the chances, and analysis has its own command.
    let listed = listed.filter(|declaration| !matches!(declaration.id, OptionId::ShowWdl | OptionId::AnalyseMode));
    let listed = listed.map(|declaration| option(declaration, options.get(declaration.id)));
    general.into_iter().chain(listed).chain(["done=1".to_owned()]).map(|features| format!("feature {features}"))
}

fn option(declaration: &Declaration, value: &Value) -> String {
    // python-chess ends a name at its first blank.
    let name = declaration.name.replace(' ', "");
    let control = match declaration.kind {
        Kind::Switch { .. } => format!("check {}", u8::from(*value == Value::Switch(true))),
        Kind::Number { min, max, .. } => format!("spin {value} {min} {max}"),
        Kind::File => format!("file {value}"),
        Kind::Button => "button".to_owned(),
        _ => format!("string {value}"),
    };
    // The protocol has no way to escape a quote.
    let control = control.replace('"', "'");
    format!("option=\"{name} -{control}\"")
}
