// Starts and stops a layer or a nested scope. Offsets locate an `ActivationState` within the current scope.

// The values of `ActivationState.last_command`.
const NO_COMMAND = 0u;
const START_COMMAND = 1u;
const STOP_COMMAND = 2u;

var<private> start_moment: f32;
var<private> stop_moment: f32;
var<private> event_cutoff: f32;

// Returns the serial number of the host's last send of `name`, or 0.
fn get_send_serial(name: EventName) -> u32 {
    let serials = get_instance_input_offset() + effect.input_send_serials;
    return select(0u, events[serials + name.index / 4u][name.index % 4u], name.index != NO_NAME);
}

fn receive_host_triggers(offset: u32, start_name: EventName, stop_name: EventName) {
    let start_serial = get_send_serial(start_name);
    let stop_serial = get_send_serial(stop_name);
    let handled_serial = load_activation_state_last_send_serial(get_scope_offset() + offset);
    start_moment = select(start_moment, 0.0, start_serial > handled_serial);
    stop_moment = select(stop_moment, 0.0, stop_serial > max(handled_serial, start_serial));
    store_activation_state_last_send_serial(get_scope_offset() + offset, max(handled_serial, max(start_serial, stop_serial)));
}

fn apply_activation(offset: u32, waits_for_start: bool) {
    var activation = load_activation_state(get_scope_offset() + offset);
    if activation.epoch != scope_header.epoch {
        activation = ActivationState(0u, 0u, 0.0, NO_COMMAND, scope_header.epoch, activation.last_send_serial);
    }
    if start_moment >= 0.0 {
        start_clock_at(start_moment);
        activation.start_count++;
        activation.start_clock = scope_header.start_clock;
        activation.start_lag = scope_header.lag;
        activation.last_command = START_COMMAND;
    }
    if activation.start_count > 0u {
        scope_header.start_clock = activation.start_clock;
        scope_header.lag = activation.start_lag;
        scope_header.epoch = hash(scope_header.epoch + activation.start_count) | 1u;
    }
    if activation.last_command == STOP_COMMAND || (activation.last_command == NO_COMMAND && waits_for_start) {
        scope_header.state = select(scope_header.state, STOPPED, scope_header.state == PLAYING);
        event_cutoff = NEVER;
    }
    if stop_moment >= max(start_moment, 0.0) {
        activation.last_command = STOP_COMMAND;
        scope_header.spawn_cutoff = min(scope_header.spawn_cutoff, stop_moment);
        event_cutoff = min(event_cutoff, stop_moment);
    }
    store_activation_state(get_scope_offset() + offset, activation);
}
