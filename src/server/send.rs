//! `message/send`, with what overrides and `mock:FAULT` do to it.

use std::sync::Arc;

use super::visit::{Report, Visit};
use crate::accounts::Account;
use crate::agent::{Job, Progress, StoredTask};
use crate::overrides::{Effect, Fault, Latency, Target, take_typed_fault, with_quirk};
use crate::protocol::{ErrorKind, InputPart, Method, Modes, RpcError, UserMessage};
use crate::skills::{Call, Content, Skill};

/// Returns no task if a fault stopped the request on its way.
pub fn send(
    visit: &Visit<'_>,
    account: &Account,
    mut message: UserMessage<'_>,
    report: &mut Report,
) -> Result<Option<Arc<StoredTask>>, RpcError> {
    let (agent, library) = (&visit.state.agent, visit.to.app.world.shelf.current());
    let continued = |id| agent.continuable(account, id, message.context_id.as_deref(), visit.now);
    let earlier = message.task_id.as_deref().map(continued).transpose()?;
    let skill = match &earlier {
        Some(task) if message.skill_id.is_none() => task.skill.clone(),
        _ => Skill::find(message.skill_id(), &library)
            .map_err(|cause| ErrorKind::SkillNotFound.because(cause))?,
    };
    check_modes(&skill, message.accepted)?;
    report.skill = Some(skill.clone());
    report.effect = choose_effect(visit, account, &skill, &mut message.parts)?;
    let Report { effect, notes, .. } = report;
    effect.refusal().map_or(Ok(()), Err)?;
    if effect.stops_request() {
        return Ok(None);
    }

    let work = || match (&effect.then.parts, effect.then.fault) {
        (Some(parts), _) => Progress::Completed(Content::Canned(parts.clone())),
        (_, Some(Fault::FailedTask)) => Progress::Failed("The mock was asked to fail this task."),
        (_, fault) => {
            let today = visit.now.time.date();
            let result = skill.run(Call { parts: &message.parts, library: &library, today, notes });
            result.map(|content| with_quirk(content, fault)).into()
        }
    };
    let job = Job {
        owner: account,
        skill: &skill,
        message: message.echo(),
        accepted: message.accepted,
        earlier,
        extra_bytes: effect.task_bytes(),
    };
    let sent = agent.send(job, visit.now, work);

    let overrides = &visit.state.overrides;
    if sent.is_err() && effect.then.shapes_task() {
        overrides.give_back(std::mem::take(effect));
    }
    if sent.is_ok() && visit.sandbox.settings.latency == Some(Latency::Realistic) {
        effect.then.delay_ms.get_or_insert_with(|| overrides.realistic_delay_ms(&skill));
    }
    sent.map(Some)
}

fn check_modes(skill: &Skill, accepted: Modes) -> Result<(), RpcError> {
    let offered = skill.output_modes();
    if accepted == Modes::ALL || accepted.overlaps(Modes::accepting(offered)) {
        return Ok(());
    }
    Err(ErrorKind::MediaType.because(format_args!(
        "{} replies in {}, which configuration.acceptedOutputModes leaves out",
        skill.id(),
        offered.join(" and ")
    )))
}

/// A fault in the text comes before any override.
fn choose_effect(
    visit: &Visit<'_>,
    account: &Account,
    skill: &Skill,
    parts: &mut Vec<InputPart<'_>>,
) -> Result<Effect, RpcError> {
    let Some(then) = take_typed_fault(parts)? else {
        let (method, account, skill) = (Some(Method::Send), Some(account), Some(skill.id()));
        return Ok(visit.effect(&Target { method, account, skill, parts, ..Target::default() }));
    };
    if parts.is_empty() {
        parts.push(InputPart::Text(skill.example().to_owned().into()));
    }
    Ok(if visit.was_redirected() {
        Effect::default()
    } else {
        Effect { then, ..Effect::default() }
    })
}
