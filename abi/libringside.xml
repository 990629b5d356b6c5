<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libringside.so.0'>
  <elf-function-symbols>
    <elf-symbol name='rs_annotate' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_annotate_find' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_annotation_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_aux_hooks' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_aux_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_aux_release' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_batch_next_slowly' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_batch_spans' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_expect' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_get' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_set_origin' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binaries_tick' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_build_id' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_find' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_from_linked' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_is_absolute' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_kind' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_machine' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_name' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_path' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_prefetch' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_prepare_source' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_ref' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_serial' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_source' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_symbol' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_to_linked' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_binary_unref' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_fd' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_pid' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_release' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_signal' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_spawn' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_child_wait' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_control_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_control_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_control_snapshot' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_count_scaled' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_at' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_count' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_equal' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_has' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_intersect' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_max' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_min' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_online' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_parse' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_ref' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_siblings' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_union' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_cpus_unref' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_demangle' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_describe_header' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_describe_records' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_diff_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_diff_make' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_edit_distance' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_errno' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_kind' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_message' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_no_memory' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_os' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_remedy' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_with_context' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_error_with_remedy' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_attr' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_descriptors' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_disable' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_enable' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_group_size' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_has_aux' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_leader' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_add' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_add_default' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_at' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_close_cpu' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_count' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_disable' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_enable' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_filter' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_group' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_parse' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_remove' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_list_replace_cycles' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_name' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_pmu' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_set_cpus' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_set_system_wide' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_set_tracking' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_terms' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_tracepoint' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_event_unit' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_events_each' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_export' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_export_describe' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_figures' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_finish' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_profile' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_recorder' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_request' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_start' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_trigger' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_flight_write' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_function_offset' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_kernel_code_each' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_kernel_describe' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_machine_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_names_encode' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_names_load' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_pack' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_parse_count' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_parse_duration' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_parse_size' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_add_fd' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_add_ring' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_is_ready' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_live' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_poller_wait' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_describe' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_describe_with_data' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_view_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_view_kernel' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_view_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_view_seek' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_process_view_user' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_apply' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_first_name' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_forget' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_replay' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_processes_wants' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_profile_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_profile_load' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_account' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_build_ids' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_check_whole' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_decode_record' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_decode_sample' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_evict' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_header' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_is_stable' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_keep' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_member' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_next' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_next_chunk' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_open_fd' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_private' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_release' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_rewind' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_snapshot' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_tally' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_reader_total' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_record_decode' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_record_encode' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_record_id' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_record_name' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_record_time' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_fd' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_finish' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_set_paused' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_recorder_start' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_report_write' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_check' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_control' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_map' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_read_counter' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_release' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_add_thread' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_at' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_count' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_set_remove_thread' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_slot' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_snapshot' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_ring_state' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_sample_counter' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_sample_decode' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_sample_decode_next' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_sample_encode' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_script' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_server_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_server_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_server_start' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_server_url' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_table_cell' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_table_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_table_make' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_table_needs' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_text_escape' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_text_write' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_add' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_add_process' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_add_user' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_at' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_count' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_index' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_threads_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_trace_print' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_trace_printer_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_trace_printer_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_tracefs_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_tracefs_read' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_tree_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_tree_make' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwind' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwind_machine' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwind_register_mask' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwinder_begin_batch' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwinder_free' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_unwinder_new' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_version' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_add_ids' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_append' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_append_aux' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_add' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_flush' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_record' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_batch_sample' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_close' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_end_round' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_open' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_open_fd' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_seal' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_size' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='rs_writer_start' version='RINGSIDE_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='../src/base/distance.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <function-decl name='rs_edit_distance' mangled-name='rs_edit_distance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_edit_distance@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='f0981eeb'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/base/error.c' language='LANG_C11'>
    <enum-decl name='rs_error_kind' id='513f0651'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_ERROR_SYSTEM' value='1'/>
      <enumerator name='RS_ERROR_NO_MEMORY' value='2'/>
      <enumerator name='RS_ERROR_INVALID' value='3'/>
      <enumerator name='RS_ERROR_CORRUPT' value='4'/>
      <enumerator name='RS_ERROR_UNSUPPORTED' value='5'/>
      <enumerator name='RS_ERROR_NOT_FOUND' value='6'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='64bcceef' const='yes' id='89c3a69a'/>
    <pointer-type-def type-id='89c3a69a' size-in-bits='64' id='8eff6710'/>
    <pointer-type-def type-id='64bcceef' size-in-bits='64' id='651cd2d7'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bcceef'/>
    <function-decl name='rs_error_no_memory' mangled-name='rs_error_no_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_no_memory@@RINGSIDE_0.1'>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_error_new' mangled-name='rs_error_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_new@@RINGSIDE_0.1'>
      <parameter type-id='513f0651'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_error_os' mangled-name='rs_error_os' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_os@@RINGSIDE_0.1'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_error_with_remedy' mangled-name='rs_error_with_remedy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_with_remedy@@RINGSIDE_0.1'>
      <parameter type-id='651cd2d7'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_error_with_context' mangled-name='rs_error_with_context' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_with_context@@RINGSIDE_0.1'>
      <parameter type-id='651cd2d7'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_error_kind' mangled-name='rs_error_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_kind@@RINGSIDE_0.1'>
      <parameter type-id='8eff6710'/>
      <return type-id='513f0651'/>
    </function-decl>
    <function-decl name='rs_error_errno' mangled-name='rs_error_errno' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_errno@@RINGSIDE_0.1'>
      <parameter type-id='8eff6710'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_error_message' mangled-name='rs_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_message@@RINGSIDE_0.1'>
      <parameter type-id='8eff6710'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_error_remedy' mangled-name='rs_error_remedy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_remedy@@RINGSIDE_0.1'>
      <parameter type-id='8eff6710'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_error_free' mangled-name='rs_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_error_free@@RINGSIDE_0.1'>
      <parameter type-id='651cd2d7'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/base/escape.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8' id='89feb1ec'>
      <subrange length='1' type-id='f0981eec' id='52f813b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='160' id='664ac0b7'>
      <subrange length='20' type-id='f0981eec' id='fdca39cf'/>
    </array-type-def>
    <enum-decl name='rs_syntax' id='4c1e74eb'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_SYNTAX_PLAIN' value='0'/>
      <enumerator name='RS_SYNTAX_FOLDED' value='1'/>
      <enumerator name='RS_SYNTAX_XML' value='2'/>
      <enumerator name='RS_SYNTAX_JSON' value='3'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='_IO_FILE' size-in-bits='1728' is-struct='yes' visibility='default' id='ec1ed955'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='_flags' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='_IO_read_ptr' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='_IO_read_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='_IO_read_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='_IO_write_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='_IO_write_ptr' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='_IO_write_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='_IO_buf_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='_IO_buf_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='_IO_save_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='_IO_backup_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='_IO_save_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='_markers' type-id='e4c6fa61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='_chain' type-id='dca988a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='_fileno' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='_flags2' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='_old_offset' type-id='79989e9c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='_cur_column' type-id='f0981eed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='_vtable_offset' type-id='28577a57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1048'>
        <var-decl name='_shortbuf' type-id='89feb1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='_lock' type-id='cecf4ea7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='_offset' type-id='724e4de6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='_codecvt' type-id='570f8c59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='_wide_data' type-id='c65a1f29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='_freeres_list' type-id='dca988a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='_freeres_buf' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='__pad5' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='_mode' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='_unused2' type-id='664ac0b7' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='FILE' type-id='ec1ed955' id='aa12d1ba'/>
    <typedef-decl name='_IO_lock_t' type-id='48b5725f' id='bb4788fa'/>
    <typedef-decl name='__off64_t' type-id='95e97e5f' id='724e4de6'/>
    <typedef-decl name='__off_t' type-id='95e97e5f' id='79989e9c'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='aa12d1ba' size-in-bits='64' id='822cd80b'/>
    <pointer-type-def type-id='ec1ed955' size-in-bits='64' id='dca988a5'/>
    <pointer-type-def type-id='a4036571' size-in-bits='64' id='570f8c59'/>
    <pointer-type-def type-id='bb4788fa' size-in-bits='64' id='cecf4ea7'/>
    <pointer-type-def type-id='010ae0b9' size-in-bits='64' id='e4c6fa61'/>
    <pointer-type-def type-id='79bd3751' size-in-bits='64' id='c65a1f29'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='_IO_codecvt' is-struct='yes' visibility='default' is-declaration-only='yes' id='a4036571'/>
    <class-decl name='_IO_marker' is-struct='yes' visibility='default' is-declaration-only='yes' id='010ae0b9'/>
    <class-decl name='_IO_wide_data' is-struct='yes' visibility='default' is-declaration-only='yes' id='79bd3751'/>
    <function-decl name='rs_text_escape' mangled-name='rs_text_escape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_text_escape@@RINGSIDE_0.1'>
      <parameter type-id='4c1e74eb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='rs_text_write' mangled-name='rs_text_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_text_write@@RINGSIDE_0.1'>
      <parameter type-id='822cd80b'/>
      <parameter type-id='4c1e74eb'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/base/quantity.c' language='LANG_C11'>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef0'/>
    <function-decl name='rs_parse_count' mangled-name='rs_parse_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_parse_count@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_parse_duration' mangled-name='rs_parse_duration' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_parse_duration@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_parse_size' mangled-name='rs_parse_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_parse_size@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/base/version.c' language='LANG_C11'>
    <function-decl name='rs_version' mangled-name='rs_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_version@@RINGSIDE_0.1'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/binary.c' language='LANG_C11'>
    <enum-decl name='rs_binary_kind' id='f5a8dd60'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_BINARY_FILE' value='0'/>
      <enumerator name='RS_BINARY_VDSO' value='1'/>
      <enumerator name='RS_BINARY_JIT' value='2'/>
      <enumerator name='RS_BINARY_KERNEL' value='3'/>
      <enumerator name='RS_BINARY_MODULE' value='4'/>
      <enumerator name='RS_BINARY_KSYMBOL' value='5'/>
      <enumerator name='RS_BINARY_OTHER' value='6'/>
    </enum-decl>
    <class-decl name='rs_binaries' size-in-bits='2432' is-struct='yes' visibility='default' id='893d3d22'>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pool' type-id='6e8e2f67' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='symfs' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vmlinux' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='cache' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='kallsyms' type-id='41212a77' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='kallsyms_given' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='earlier' type-id='8cda6880' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='live' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='584'>
        <var-decl name='same_host' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='592'>
        <var-decl name='other_host' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='600'>
        <var-decl name='same_boot' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='monotonic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='written_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='stored' type-id='5ce17d02' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='mutex' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='by_key' type-id='64b5fb7f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='kept' type-id='e7f43f72' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='last_serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='expected_paths' type-id='2225a18b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='expected_ids' type-id='e7f43f73' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_binary' size-in-bits='7104' is-struct='yes' visibility='default' id='222eee92'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='registry' type-id='8cda6880' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='same_hash' type-id='22d0ae10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='serial' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kind' type-id='f5a8dd60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='key' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='path' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='id' type-id='28d62543' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='mapping' type-id='26e7f1f6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='anchor' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='stored' type-id='87ca3df9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='twin' type-id='22d0ae10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='mtime_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='elf_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='debug_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='symbols_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2944'>
        <var-decl name='plt_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3328'>
        <var-decl name='eh_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3712'>
        <var-decl name='debug_frames_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4096'>
        <var-decl name='dwarf_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='kernel_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4864'>
        <var-decl name='prefetch_once' type-id='efcf881a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5248'>
        <var-decl name='elf' type-id='c6e7e356' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5312'>
        <var-decl name='debug' type-id='c6e7e356' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5376'>
        <var-decl name='embedded' type-id='c6e7e356' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5440'>
        <var-decl name='symbols' type-id='8346878c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6016'>
        <var-decl name='plt' type-id='1f1de935' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6656'>
        <var-decl name='eh_frames' type-id='84f8e7b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6720'>
        <var-decl name='debug_frames' type-id='84f8e7b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6784'>
        <var-decl name='dwarf' type-id='0dbc70b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6848'>
        <var-decl name='kernel' type-id='574c3fb1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6912'>
        <var-decl name='jit' type-id='e0bd07d0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6976'>
        <var-decl name='prefetcher' type-id='4051f5e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='7040'>
        <var-decl name='prefetching' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_code_source' size-in-bits='704' is-struct='yes' visibility='default' id='26e7f1f6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='build_id' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='build_id_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pgoff' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='inode' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='inode_generation' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='major' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='minor' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='space' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='192' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='0882454e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='192' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='4bdc1243' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pthread_t' type-id='f0981eec' id='4051f5e7'/>
    <qualified-type-def type-id='222eee92' const='yes' id='c77b94c9'/>
    <pointer-type-def type-id='c77b94c9' size-in-bits='64' id='ea8b6159'/>
    <qualified-type-def type-id='4e233a60' const='yes' id='40a5a9e9'/>
    <pointer-type-def type-id='40a5a9e9' size-in-bits='64' id='87ca3df9'/>
    <pointer-type-def type-id='893d3d22' size-in-bits='64' id='8cda6880'/>
    <pointer-type-def type-id='222eee92' size-in-bits='64' id='22d0ae10'/>
    <pointer-type-def type-id='22d0ae10' size-in-bits='64' id='0882454e'/>
    <pointer-type-def type-id='28d62543' size-in-bits='64' id='4bdc1243'/>
    <pointer-type-def type-id='3bb59335' size-in-bits='64' id='0dbc70b5'/>
    <pointer-type-def type-id='b72c6f40' size-in-bits='64' id='c6e7e356'/>
    <pointer-type-def type-id='e4c39195' size-in-bits='64' id='84f8e7b5'/>
    <pointer-type-def type-id='aa8e8812' size-in-bits='64' id='e0bd07d0'/>
    <pointer-type-def type-id='b8c5507f' size-in-bits='64' id='41212a77'/>
    <pointer-type-def type-id='21cf54e9' size-in-bits='64' id='574c3fb1'/>
    <pointer-type-def type-id='fdacd834' size-in-bits='64' id='5ce17d02'/>
    <class-decl name='rs_dwarf' is-struct='yes' visibility='default' is-declaration-only='yes' id='3bb59335'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef1'/>
    <class-decl name='rs_frames' is-struct='yes' visibility='default' is-declaration-only='yes' id='e4c39195'/>
    <class-decl name='rs_jit' is-struct='yes' visibility='default' is-declaration-only='yes' id='aa8e8812'/>
    <class-decl name='rs_kallsyms' is-struct='yes' visibility='default' is-declaration-only='yes' id='b8c5507f'/>
    <class-decl name='rs_kernel_names' is-struct='yes' visibility='default' is-declaration-only='yes' id='21cf54e9'/>
    <class-decl name='rs_stored' is-struct='yes' visibility='default' is-declaration-only='yes' id='fdacd834'/>
    <class-decl name='rs_intern' is-struct='yes' visibility='default' is-declaration-only='yes' id='2225a18b'/>
    <class-decl name='rs_map' is-struct='yes' visibility='default' is-declaration-only='yes' id='64b5fb7f'/>
    <function-decl name='rs_binary_kind' mangled-name='rs_binary_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_kind@@RINGSIDE_0.1'>
      <parameter type-id='ea8b6159'/>
      <return type-id='f5a8dd60'/>
    </function-decl>
    <function-decl name='rs_binary_is_absolute' mangled-name='rs_binary_is_absolute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_is_absolute@@RINGSIDE_0.1'>
      <parameter type-id='ea8b6159'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_binary_serial' mangled-name='rs_binary_serial' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_serial@@RINGSIDE_0.1'>
      <parameter type-id='ea8b6159'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_binary_path' mangled-name='rs_binary_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_path@@RINGSIDE_0.1'>
      <parameter type-id='ea8b6159'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_binary_name' mangled-name='rs_binary_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_name@@RINGSIDE_0.1'>
      <parameter type-id='ea8b6159'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_binary_build_id' mangled-name='rs_binary_build_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_build_id@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='ae3e8ca6'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_binary_machine' mangled-name='rs_binary_machine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_machine@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <return type-id='f0981eeb'/>
    </function-decl>
    <function-decl name='rs_binary_to_linked' mangled-name='rs_binary_to_linked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_to_linked@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_binary_from_linked' mangled-name='rs_binary_from_linked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_from_linked@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_binary_read' mangled-name='rs_binary_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_read@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <class-decl name='rs_elf' is-struct='yes' visibility='default' is-declaration-only='yes' id='b72c6f40'/>
    <class-decl name='rs_build_id' is-struct='yes' visibility='default' is-declaration-only='yes' id='28d62543'/>
    <class-decl name='rs_image_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e8e2f67'/>
    <class-decl name='rs_symbols' is-struct='yes' visibility='default' is-declaration-only='yes' id='8346878c'/>
    <class-decl name='rs_plt' is-struct='yes' visibility='default' is-declaration-only='yes' id='1f1de935'/>
    <class-decl name='rs_once' is-struct='yes' visibility='default' is-declaration-only='yes' id='efcf881a'/>
    <class-decl name='rs_stored_binary' is-struct='yes' visibility='default' is-declaration-only='yes' id='4e233a60'/>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/demangle.c' language='LANG_C11'>
    <enum-decl name='rs_name_style' id='572cf8b9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_NAME_SHORT' value='0'/>
      <enumerator name='RS_NAME_FULL' value='1'/>
    </enum-decl>
    <function-decl name='rs_demangle' mangled-name='rs_demangle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_demangle@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='572cf8b9'/>
      <return type-id='26a90f95'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/functions.c' language='LANG_C11'>
    <class-decl name='rs_symbol' size-in-bits='192' is-struct='yes' visibility='default' id='cd0541b7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <pointer-type-def type-id='cd0541b7' size-in-bits='64' id='9758d3df'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef2'/>
    <function-decl name='rs_binary_symbol' mangled-name='rs_binary_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_symbol@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9758d3df'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_binary_find' mangled-name='rs_binary_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_find@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9758d3df'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_function_offset' mangled-name='rs_function_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_function_offset@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/kernel/running.c' language='LANG_C11'>
    <typedef-decl name='visitor' type-id='df07493e' id='92df9be6'/>
    <pointer-type-def type-id='92df9be6' size-in-bits='64' id='5472ba51'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef3'/>
    <function-decl name='rs_kernel_code_each' mangled-name='rs_kernel_code_each' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_kernel_code_each@@RINGSIDE_0.1'>
      <parameter type-id='5472ba51'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-type size-in-bits='64' id='df07493e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='6dd3f10f'/>
      <return type-id='651cd2d7'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/prefetch.c' language='LANG_C11'>
    <function-decl name='rs_binary_prefetch' mangled-name='rs_binary_prefetch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_prefetch@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/registry.c' language='LANG_C11'>
    <class-decl name='rs_binaries_opts' size-in-bits='384' is-struct='yes' visibility='default' id='81c54cd5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='symfs' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kallsyms' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vmlinux' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='earlier' type-id='8cda6880' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_origin' size-in-bits='320' is-struct='yes' visibility='default' id='ed6c1011'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='hostname' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='os_release' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='written_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='monotonic' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='81c54cd5' const='yes' id='47694cac'/>
    <pointer-type-def type-id='47694cac' size-in-bits='64' id='f0c376f2'/>
    <qualified-type-def type-id='26e7f1f6' const='yes' id='cb7ef03f'/>
    <pointer-type-def type-id='cb7ef03f' size-in-bits='64' id='6dd3f10f'/>
    <qualified-type-def type-id='ed6c1011' const='yes' id='db01de16'/>
    <pointer-type-def type-id='db01de16' size-in-bits='64' id='fff0d874'/>
    <pointer-type-def type-id='8cda6880' size-in-bits='64' id='65d2c39e'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef4'/>
    <function-decl name='rs_binaries_free' mangled-name='rs_binaries_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_free@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_binaries_new' mangled-name='rs_binaries_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_new@@RINGSIDE_0.1'>
      <parameter type-id='f0c376f2'/>
      <parameter type-id='65d2c39e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_binaries_set_origin' mangled-name='rs_binaries_set_origin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_set_origin@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='fff0d874'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_names_load' mangled-name='rs_names_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_names_load@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_binaries_expect' mangled-name='rs_binaries_expect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_expect@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9f7200cf'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_binaries_get' mangled-name='rs_binaries_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_get@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='6dd3f10f'/>
      <parameter type-id='0882454e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_binaries_tick' mangled-name='rs_binaries_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binaries_tick@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_binary_ref' mangled-name='rs_binary_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_ref@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <return type-id='22d0ae10'/>
    </function-decl>
    <function-decl name='rs_binary_unref' mangled-name='rs_binary_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_unref@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_binary_open' mangled-name='rs_binary_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_open@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0401b652'/>
      <parameter type-id='0882454e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/source.c' language='LANG_C11'>
    <class-decl name='rs_source_frame' size-in-bits='192' is-struct='yes' visibility='default' id='d0826fe4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='function' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='column' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <pointer-type-def type-id='d0826fe4' size-in-bits='64' id='11a96072'/>
    <function-decl name='rs_binary_source' mangled-name='rs_binary_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_source@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='11a96072'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_binary_prepare_source' mangled-name='rs_binary_prepare_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_binary_prepare_source@@RINGSIDE_0.1'>
      <parameter type-id='22d0ae10'/>
      <parameter type-id='713a56f5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f0981eeb'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/binary/stored_write.c' language='LANG_C11'>
    <enum-decl name='rs_names_detail' id='b5ef21cc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_NAMES_FUNCTIONS' value='0'/>
      <enumerator name='RS_NAMES_SOURCE' value='1'/>
    </enum-decl>
    <class-decl name='rs_hit' size-in-bits='128' is-struct='yes' visibility='default' id='7fe424e0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='binary' type-id='22d0ae10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <pointer-type-def type-id='7fe424e0' size-in-bits='64' id='11c12dc6'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef5'/>
    <function-decl name='rs_names_encode' mangled-name='rs_names_encode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_names_encode@@RINGSIDE_0.1'>
      <parameter type-id='11c12dc6'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b5ef21cc'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/catalog.c' language='LANG_C11'>
    <enum-decl name='rs_event_class' id='a1899aef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_EVENT_HARDWARE' value='0'/>
      <enumerator name='RS_EVENT_SOFTWARE' value='1'/>
      <enumerator name='RS_EVENT_CACHE' value='2'/>
      <enumerator name='RS_EVENT_PMU' value='3'/>
      <enumerator name='RS_EVENT_TRACEPOINT' value='4'/>
    </enum-decl>
    <class-decl name='rs_event_list_opts' size-in-bits='256' is-struct='yes' visibility='default' id='257b4185'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='locate' type-id='948cb0f1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pmu_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_listener' size-in-bits='192' is-struct='yes' visibility='default' id='63c06a0f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='warn' type-id='775c60e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='progress' type-id='88a972dd' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='rs_event_visitor' type-id='106847c2' id='4712bbdd'/>
    <qualified-type-def type-id='257b4185' const='yes' id='79525b64'/>
    <pointer-type-def type-id='79525b64' size-in-bits='64' id='4aa5bbca'/>
    <qualified-type-def type-id='63c06a0f' const='yes' id='f56f2b8c'/>
    <pointer-type-def type-id='f56f2b8c' size-in-bits='64' id='0401b652'/>
    <pointer-type-def type-id='d4e5554d' size-in-bits='64' id='948cb0f1'/>
    <pointer-type-def type-id='4712bbdd' size-in-bits='64' id='15e31792'/>
    <pointer-type-def type-id='c50c6191' size-in-bits='64' id='88a972dd'/>
    <pointer-type-def type-id='1a0886df' size-in-bits='64' id='775c60e3'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef6'/>
    <function-decl name='rs_events_each' mangled-name='rs_events_each' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_events_each@@RINGSIDE_0.1'>
      <parameter type-id='4aa5bbca'/>
      <parameter type-id='a1899aef'/>
      <parameter type-id='15e31792'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-type size-in-bits='64' id='d4e5554d'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='651cd2d7'/>
    </function-type>
    <function-type size-in-bits='64' id='106847c2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='651cd2d7'/>
    </function-type>
    <function-type size-in-bits='64' id='c50c6191'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1a0886df'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8eff6710'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/child.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <class-decl name='rs_child_end' size-in-bits='192' is-struct='yes' visibility='default' id='df206115'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='status' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='signal' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='system_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_child_opts' size-in-bits='128' is-struct='yes' visibility='default' id='441562ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stdout_to_stderr' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='pid_t' type-id='3629bad8' id='587f89d2'/>
    <qualified-type-def type-id='26a90f95' const='yes' id='57de658a'/>
    <pointer-type-def type-id='57de658a' size-in-bits='64' id='f319fae0'/>
    <qualified-type-def type-id='8951426f' const='yes' id='9a2f8c5a'/>
    <pointer-type-def type-id='9a2f8c5a' size-in-bits='64' id='28da1450'/>
    <qualified-type-def type-id='df206115' const='yes' id='49af0dcc'/>
    <pointer-type-def type-id='49af0dcc' size-in-bits='64' id='e492e112'/>
    <qualified-type-def type-id='441562ae' const='yes' id='12c9795d'/>
    <pointer-type-def type-id='12c9795d' size-in-bits='64' id='0a2a3655'/>
    <pointer-type-def type-id='8951426f' size-in-bits='64' id='cb75b217'/>
    <pointer-type-def type-id='cb75b217' size-in-bits='64' id='87479607'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef7'/>
    <class-decl name='rs_child' is-struct='yes' visibility='default' is-declaration-only='yes' id='8951426f'/>
    <function-decl name='rs_child_spawn' mangled-name='rs_child_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_spawn@@RINGSIDE_0.1'>
      <parameter type-id='f319fae0'/>
      <parameter type-id='0a2a3655'/>
      <parameter type-id='87479607'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_child_pid' mangled-name='rs_child_pid' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_pid@@RINGSIDE_0.1'>
      <parameter type-id='28da1450'/>
      <return type-id='587f89d2'/>
    </function-decl>
    <function-decl name='rs_child_fd' mangled-name='rs_child_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_fd@@RINGSIDE_0.1'>
      <parameter type-id='28da1450'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_child_release' mangled-name='rs_child_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_release@@RINGSIDE_0.1'>
      <parameter type-id='cb75b217'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_child_signal' mangled-name='rs_child_signal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_signal@@RINGSIDE_0.1'>
      <parameter type-id='cb75b217'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_child_wait' mangled-name='rs_child_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_wait@@RINGSIDE_0.1'>
      <parameter type-id='cb75b217'/>
      <parameter type-id='c894953d'/>
      <return type-id='e492e112'/>
    </function-decl>
    <function-decl name='rs_child_free' mangled-name='rs_child_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_child_free@@RINGSIDE_0.1'>
      <parameter type-id='cb75b217'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/count.c' language='LANG_C11'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <class-decl name='perf_event_attr' size-in-bits='1024' is-struct='yes' visibility='default' id='e57536d9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='size' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='' type-id='ac5ab595' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sample_type' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='read_format' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='disabled' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='321'>
        <var-decl name='inherit' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='322'>
        <var-decl name='pinned' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='323'>
        <var-decl name='exclusive' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='324'>
        <var-decl name='exclude_user' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='325'>
        <var-decl name='exclude_kernel' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='326'>
        <var-decl name='exclude_hv' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='327'>
        <var-decl name='exclude_idle' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='mmap' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='329'>
        <var-decl name='comm' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='330'>
        <var-decl name='freq' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='331'>
        <var-decl name='inherit_stat' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='332'>
        <var-decl name='enable_on_exec' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='333'>
        <var-decl name='task' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='334'>
        <var-decl name='watermark' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='335'>
        <var-decl name='precise_ip' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='337'>
        <var-decl name='mmap_data' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='338'>
        <var-decl name='sample_id_all' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='339'>
        <var-decl name='exclude_host' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='340'>
        <var-decl name='exclude_guest' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='341'>
        <var-decl name='exclude_callchain_kernel' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='342'>
        <var-decl name='exclude_callchain_user' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='343'>
        <var-decl name='mmap2' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='344'>
        <var-decl name='comm_exec' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='345'>
        <var-decl name='use_clockid' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='346'>
        <var-decl name='context_switch' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='347'>
        <var-decl name='write_backward' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='348'>
        <var-decl name='namespaces' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='349'>
        <var-decl name='ksymbol' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='350'>
        <var-decl name='bpf_event' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='351'>
        <var-decl name='aux_output' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='cgroup' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='353'>
        <var-decl name='text_poke' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='354'>
        <var-decl name='build_id' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='355'>
        <var-decl name='inherit_thread' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='356'>
        <var-decl name='remove_on_exec' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='357'>
        <var-decl name='sigtrap' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='358'>
        <var-decl name='__reserved_1' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='' type-id='ac5ab596' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='bp_type' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='' type-id='ac5ab597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='' type-id='ac5ab598' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='branch_sample_type' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='sample_regs_user' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='sample_stack_user' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='clockid' type-id='3158a266' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='sample_regs_intr' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='aux_watermark' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='sample_max_stack' type-id='d315442e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='880'>
        <var-decl name='__reserved_2' type-id='d315442e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='aux_sample_size' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='__reserved_3' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='sig_data' type-id='d3130597' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_count' size-in-bits='320' is-struct='yes' visibility='default' id='03432ac6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='value' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='enabled_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='running_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_descriptor' size-in-bits='192' is-struct='yes' visibility='default' id='729bd70e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fd' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='cpu' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tid' type-id='587f89d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_event' size-in-bits='2496' is-struct='yes' visibility='default' id='2a7e355d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='attr' type-id='e57536d9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='terms' type-id='888a72f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='name' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='tracepoint' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='filter' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='pmu' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='unit' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='uprobe' type-id='9fff8280' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='leader' type-id='f960734d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='group_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='only_cpus' type-id='a2b3c68e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='pmu_cpus' type-id='a2b3c68e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='core_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2080'>
        <var-decl name='system_wide' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2088'>
        <var-decl name='tracking' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2096'>
        <var-decl name='weak' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2104'>
        <var-decl name='max_precise' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='open_cpus' type-id='a2b3c68e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='descriptors' type-id='e7f43f74' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='group_position' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='whole_cpus' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2440'>
        <var-decl name='enabled' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2448'>
        <var-decl name='unsupported' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_event_list' size-in-bits='576' is-struct='yes' visibility='default' id='10b4ea32'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='opts' type-id='257b4185' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='events' type-id='e7f43f75' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='latest' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='is_open' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_event_terms' size-in-bits='192' is-struct='yes' visibility='default' id='888a72f5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='call_graph' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stack_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='has_rate' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='has_overwrite' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='has_inherit' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='120'>
        <var-decl name='has_levels' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='no_time' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='leader_samples' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_uprobe' size-in-bits='192' is-struct='yes' visibility='default' id='9fff8280'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='is_return' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='is_defined' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='192' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='c0d6aac4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='192' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f75'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='f9d5ab25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__s32' type-id='95e97e5e' id='3158a266'/>
    <typedef-decl name='__u16' type-id='f0981eed' id='d315442e'/>
    <typedef-decl name='__u32' type-id='f0981eeb' id='3f1a6b60'/>
    <typedef-decl name='__u64' type-id='f0981eee' id='d3130597'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <union-decl name='__anonymous_union__1' size-in-bits='32' is-anonymous='yes' visibility='default' id='ac5ab596'>
      <data-member access='public'>
        <var-decl name='wakeup_events' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='wakeup_watermark' type-id='3f1a6b60' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__2' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab597'>
      <data-member access='public'>
        <var-decl name='bp_addr' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='kprobe_func' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='uprobe_path' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='config1' type-id='d3130597' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__3' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab598'>
      <data-member access='public'>
        <var-decl name='bp_len' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='kprobe_addr' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='probe_offset' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='config2' type-id='d3130597' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='sample_period' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='sample_freq' type-id='d3130597' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unsigned long long int' size-in-bits='64' id='f0981eee'/>
    <qualified-type-def type-id='03432ac6' const='yes' id='7bde9c33'/>
    <pointer-type-def type-id='7bde9c33' size-in-bits='64' id='186fbb5b'/>
    <pointer-type-def type-id='03432ac6' size-in-bits='64' id='345bf2ec'/>
    <pointer-type-def type-id='0aa8dbf8' size-in-bits='64' id='a2b3c68e'/>
    <pointer-type-def type-id='729bd70e' size-in-bits='64' id='c0d6aac4'/>
    <pointer-type-def type-id='2a7e355d' size-in-bits='64' id='f960734d'/>
    <pointer-type-def type-id='f960734d' size-in-bits='64' id='f9d5ab25'/>
    <pointer-type-def type-id='10b4ea32' size-in-bits='64' id='aa9a70c0'/>
    <class-decl name='rs_cpus' is-struct='yes' visibility='default' is-declaration-only='yes' id='0aa8dbf8'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef8'/>
    <function-decl name='rs_event_enable' mangled-name='rs_event_enable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_enable@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_disable' mangled-name='rs_event_disable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_disable@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_enable' mangled-name='rs_event_list_enable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_enable@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_disable' mangled-name='rs_event_list_disable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_disable@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_read' mangled-name='rs_event_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_read@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='345bf2ec'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_count_scaled' mangled-name='rs_count_scaled' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_count_scaled@@RINGSIDE_0.1'>
      <parameter type-id='186fbb5b'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/cpus.c' language='LANG_C11'>
    <enum-decl name='rs_cpu_domain' id='1e94df23'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_CPU_CORE' value='0'/>
      <enumerator name='RS_CPU_PACKAGE' value='1'/>
      <enumerator name='RS_CPU_NUMA_NODE' value='2'/>
    </enum-decl>
    <qualified-type-def type-id='95e97e5e' const='yes' id='2448a865'/>
    <pointer-type-def type-id='2448a865' size-in-bits='64' id='6d60f45d'/>
    <qualified-type-def type-id='0aa8dbf8' const='yes' id='a934c50f'/>
    <pointer-type-def type-id='a934c50f' size-in-bits='64' id='8312593f'/>
    <pointer-type-def type-id='a2b3c68e' size-in-bits='64' id='c501b42c'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccef9'/>
    <function-decl name='rs_cpus_new' mangled-name='rs_cpus_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_new@@RINGSIDE_0.1'>
      <parameter type-id='6d60f45d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_parse' mangled-name='rs_cpus_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_parse@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_online' mangled-name='rs_cpus_online' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_online@@RINGSIDE_0.1'>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_siblings' mangled-name='rs_cpus_siblings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_siblings@@RINGSIDE_0.1'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='1e94df23'/>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_union' mangled-name='rs_cpus_union' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_union@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <parameter type-id='8312593f'/>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_intersect' mangled-name='rs_cpus_intersect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_intersect@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <parameter type-id='8312593f'/>
      <parameter type-id='c501b42c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_cpus_ref' mangled-name='rs_cpus_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_ref@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <return type-id='a2b3c68e'/>
    </function-decl>
    <function-decl name='rs_cpus_unref' mangled-name='rs_cpus_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_unref@@RINGSIDE_0.1'>
      <parameter type-id='a2b3c68e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_cpus_count' mangled-name='rs_cpus_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_count@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_cpus_at' mangled-name='rs_cpus_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_at@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_cpus_has' mangled-name='rs_cpus_has' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_has@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_cpus_equal' mangled-name='rs_cpus_equal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_equal@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <parameter type-id='8312593f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_cpus_min' mangled-name='rs_cpus_min' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_min@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_cpus_max' mangled-name='rs_cpus_max' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_cpus_max@@RINGSIDE_0.1'>
      <parameter type-id='8312593f'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/event.c' language='LANG_C11'>
    <qualified-type-def type-id='729bd70e' const='yes' id='e0458c9d'/>
    <pointer-type-def type-id='e0458c9d' size-in-bits='64' id='c47c8415'/>
    <qualified-type-def type-id='2a7e355d' const='yes' id='2e8ce464'/>
    <pointer-type-def type-id='2e8ce464' size-in-bits='64' id='95cb66ca'/>
    <qualified-type-def type-id='888a72f5' const='yes' id='ba95c568'/>
    <pointer-type-def type-id='ba95c568' size-in-bits='64' id='fbc586e6'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='e57536d9' size-in-bits='64' id='20862e61'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <class-decl name='rs_cpus' is-struct='yes' visibility='default' is-declaration-only='yes' id='0aa8dbf9'/>
    <function-decl name='rs_event_attr' mangled-name='rs_event_attr' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_attr@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <return type-id='20862e61'/>
    </function-decl>
    <function-decl name='rs_event_name' mangled-name='rs_event_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_name@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_event_leader' mangled-name='rs_event_leader' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_leader@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <return type-id='f960734d'/>
    </function-decl>
    <function-decl name='rs_event_group_size' mangled-name='rs_event_group_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_group_size@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_event_tracepoint' mangled-name='rs_event_tracepoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_tracepoint@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_event_pmu' mangled-name='rs_event_pmu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_pmu@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_event_has_aux' mangled-name='rs_event_has_aux' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_has_aux@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_event_unit' mangled-name='rs_event_unit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_unit@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <parameter type-id='7408d286'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_event_set_cpus' mangled-name='rs_event_set_cpus' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_set_cpus@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <parameter type-id='8312593f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_set_system_wide' mangled-name='rs_event_set_system_wide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_set_system_wide@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_set_tracking' mangled-name='rs_event_set_tracking' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_set_tracking@@RINGSIDE_0.1'>
      <parameter type-id='f960734d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_terms' mangled-name='rs_event_terms' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_terms@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <return type-id='fbc586e6'/>
    </function-decl>
    <function-decl name='rs_event_descriptors' mangled-name='rs_event_descriptors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_descriptors@@RINGSIDE_0.1'>
      <parameter type-id='95cb66ca'/>
      <parameter type-id='78c01427'/>
      <return type-id='c47c8415'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/list.c' language='LANG_C11'>
    <qualified-type-def type-id='e57536d9' const='yes' id='398e3652'/>
    <pointer-type-def type-id='398e3652' size-in-bits='64' id='12dfbee8'/>
    <qualified-type-def type-id='10b4ea32' const='yes' id='4e86e3cd'/>
    <pointer-type-def type-id='4e86e3cd' size-in-bits='64' id='8558c4a5'/>
    <pointer-type-def type-id='aa9a70c0' size-in-bits='64' id='7b1fc05e'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccefa'/>
    <function-decl name='rs_event_list_new' mangled-name='rs_event_list_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_new@@RINGSIDE_0.1'>
      <parameter type-id='4aa5bbca'/>
      <parameter type-id='7b1fc05e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_free' mangled-name='rs_event_list_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_free@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_list_add' mangled-name='rs_event_list_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_add@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f9d5ab25'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_group' mangled-name='rs_event_list_group' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_group@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_list_remove' mangled-name='rs_event_list_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_remove@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='f960734d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_list_filter' mangled-name='rs_event_list_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_filter@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='80f4b756'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_count' mangled-name='rs_event_list_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_count@@RINGSIDE_0.1'>
      <parameter type-id='8558c4a5'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_event_list_at' mangled-name='rs_event_list_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_at@@RINGSIDE_0.1'>
      <parameter type-id='8558c4a5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='f960734d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/machine.c' language='LANG_C11'>
    <class-decl name='rs_machine' size-in-bits='384' is-struct='yes' visibility='default' id='34b722cc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='locked_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='descriptor_limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_sample_rate' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='max_stack' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='paranoid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='kptr_restrict' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='privileged' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='328'>
        <var-decl name='sees_kernel' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='336'>
        <var-decl name='sees_whole_cpus' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <pointer-type-def type-id='34b722cc' size-in-bits='64' id='ff995e3a'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccefb'/>
    <function-decl name='rs_machine_read' mangled-name='rs_machine_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_machine_read@@RINGSIDE_0.1'>
      <parameter type-id='ff995e3a'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/open.c' language='LANG_C11'>
    <class-decl name='rs_open_opts' size-in-bits='320' is-struct='yes' visibility='default' id='6d213492'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cpus' type-id='8312593f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='threads' type-id='4459bebd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cgroup' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='skip_unsupported' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='6d213492' const='yes' id='ac2ad43f'/>
    <pointer-type-def type-id='ac2ad43f' size-in-bits='64' id='1c6bdd0f'/>
    <qualified-type-def type-id='1d256534' const='yes' id='952cb045'/>
    <pointer-type-def type-id='952cb045' size-in-bits='64' id='4459bebd'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccefc'/>
    <class-decl name='rs_threads' is-struct='yes' visibility='default' is-declaration-only='yes' id='1d256534'/>
    <function-decl name='rs_event_list_open' mangled-name='rs_event_list_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_open@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='1c6bdd0f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_close' mangled-name='rs_event_list_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_close@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_event_list_close_cpu' mangled-name='rs_event_list_close_cpu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_close_cpu@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='95cb66ca'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/parse.c' language='LANG_C11'>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccefd'/>
    <function-decl name='rs_event_list_parse' mangled-name='rs_event_list_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_parse@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='80f4b756'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_add_default' mangled-name='rs_event_list_add_default' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_add_default@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_event_list_replace_cycles' mangled-name='rs_event_list_replace_cycles' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_event_list_replace_cycles@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/threads.c' language='LANG_C11'>
    <typedef-decl name='__uid_t' type-id='f0981eeb' id='cc5fcceb'/>
    <typedef-decl name='ptrdiff_t' type-id='95e97e5f' id='fc84bffe'/>
    <typedef-decl name='uid_t' type-id='cc5fcceb' id='354978ed'/>
    <qualified-type-def type-id='587f89d2' const='yes' id='214cb622'/>
    <pointer-type-def type-id='214cb622' size-in-bits='64' id='73c28e98'/>
    <pointer-type-def type-id='1d256534' size-in-bits='64' id='f41a2952'/>
    <pointer-type-def type-id='f41a2952' size-in-bits='64' id='bd2f47e8'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccefe'/>
    <function-decl name='rs_threads_new' mangled-name='rs_threads_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_new@@RINGSIDE_0.1'>
      <parameter type-id='73c28e98'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='bd2f47e8'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_threads_free' mangled-name='rs_threads_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_free@@RINGSIDE_0.1'>
      <parameter type-id='f41a2952'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_threads_add' mangled-name='rs_threads_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_add@@RINGSIDE_0.1'>
      <parameter type-id='f41a2952'/>
      <parameter type-id='587f89d2'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_threads_add_process' mangled-name='rs_threads_add_process' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_add_process@@RINGSIDE_0.1'>
      <parameter type-id='f41a2952'/>
      <parameter type-id='587f89d2'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_threads_add_user' mangled-name='rs_threads_add_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_add_user@@RINGSIDE_0.1'>
      <parameter type-id='f41a2952'/>
      <parameter type-id='354978ed'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_threads_count' mangled-name='rs_threads_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_count@@RINGSIDE_0.1'>
      <parameter type-id='4459bebd'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_threads_at' mangled-name='rs_threads_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_at@@RINGSIDE_0.1'>
      <parameter type-id='4459bebd'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='587f89d2'/>
    </function-decl>
    <function-decl name='rs_threads_index' mangled-name='rs_threads_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_threads_index@@RINGSIDE_0.1'>
      <parameter type-id='4459bebd'/>
      <parameter type-id='587f89d2'/>
      <return type-id='fc84bffe'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/event/tracefs.c' language='LANG_C11'>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bcceff'/>
    <function-decl name='rs_tracefs_open' mangled-name='rs_tracefs_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_tracefs_open@@RINGSIDE_0.1'>
      <parameter type-id='7292109c'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_tracefs_read' mangled-name='rs_tracefs_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_tracefs_read@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/export/export.c' language='LANG_C11'>
    <class-decl name='rs_export_info' size-in-bits='192' is-struct='yes' visibility='default' id='334df946'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='profile_flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='detail' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='is_binary' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='holds_all_events' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_export_opts' size-in-bits='384' is-struct='yes' visibility='default' id='6410a424'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='title' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='baseline' type-id='7a6012c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='unix_start_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='334df946' const='yes' id='27c78c4b'/>
    <pointer-type-def type-id='27c78c4b' size-in-bits='64' id='0021fcb3'/>
    <qualified-type-def type-id='6410a424' const='yes' id='d6e67f9d'/>
    <pointer-type-def type-id='d6e67f9d' size-in-bits='64' id='03db0d15'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf00'/>
    <function-decl name='rs_export_describe' mangled-name='rs_export_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_export_describe@@RINGSIDE_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='0021fcb3'/>
    </function-decl>
    <function-decl name='rs_export' mangled-name='rs_export' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_export@@RINGSIDE_0.1'>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='03db0d15'/>
      <parameter type-id='822cd80b'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/export/report/report.c' language='LANG_C11'>
    <class-decl name='rs_graph_opts' size-in-bits='256' is-struct='yes' visibility='default' id='31895164'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='least_percent' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tree_flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='style' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='value' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_report_opts' size-in-bits='576' is-struct='yes' visibility='default' id='7c3b2bb8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='separator' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='least_percent' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rows' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='height' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='304'>
        <var-decl name='width' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='graph' type-id='31895164' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='7c3b2bb8' const='yes' id='5df24f41'/>
    <pointer-type-def type-id='5df24f41' size-in-bits='64' id='4f730571'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf01'/>
    <function-decl name='rs_report_write' mangled-name='rs_report_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_report_write@@RINGSIDE_0.1'>
      <parameter type-id='423453be'/>
      <parameter type-id='4f730571'/>
      <parameter type-id='822cd80b'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/export/script/script.c' language='LANG_C11'>
    <class-decl name='rs_script_opts' size-in-bits='256' is-struct='yes' visibility='default' id='dc53c41b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='analysis' type-id='fe8143a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='fields' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='dc53c41b' const='yes' id='7510d846'/>
    <pointer-type-def type-id='7510d846' size-in-bits='64' id='b584b204'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf02'/>
    <function-decl name='rs_script' mangled-name='rs_script' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_script@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b584b204'/>
      <parameter type-id='822cd80b'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/describe/header.c' language='LANG_C11'>
    <qualified-type-def type-id='cdaaef00' const='yes' id='5308e437'/>
    <pointer-type-def type-id='5308e437' size-in-bits='64' id='d3ff19a7'/>
    <function-decl name='rs_describe_header' mangled-name='rs_describe_header' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_describe_header@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='822cd80b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='rs_reader' is-struct='yes' visibility='default' is-declaration-only='yes' id='cdaaef00'/>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/describe/totals.c' language='LANG_C11'>
    <class-decl name='rs_file_totals' size-in-bits='512' is-struct='yes' visibility='default' id='4ecb74b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='samples' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='last_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='truncated_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='raw_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='event_samples' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='event_periods' type-id='713a56f5' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='4ecb74b5' const='yes' id='97ead35c'/>
    <pointer-type-def type-id='97ead35c' size-in-bits='64' id='9caae2c2'/>
    <pointer-type-def type-id='4ecb74b5' size-in-bits='64' id='dedfd145'/>
    <pointer-type-def type-id='cdaaef00' size-in-bits='64' id='5083b616'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf03'/>
    <function-decl name='rs_reader_total' mangled-name='rs_reader_total' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_total@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <parameter type-id='dedfd145'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_describe_records' mangled-name='rs_describe_records' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_describe_records@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='9caae2c2'/>
      <parameter type-id='822cd80b'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/read/chunks.c' language='LANG_C11'>
    <class-decl name='rs_chunk' size-in-bits='576' is-struct='yes' visibility='default' id='8dc3ea04'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='a8d2671e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='others' type-id='ef383861' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='other_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sample_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='newest_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='settled_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='position' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='is_mapped' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='a8d2671e' const='yes' id='361fe691'/>
    <pointer-type-def type-id='361fe691' size-in-bits='64' id='ef383861'/>
    <qualified-type-def type-id='8dc3ea04' const='yes' id='eef3fc51'/>
    <pointer-type-def type-id='eef3fc51' size-in-bits='64' id='a51675a1'/>
    <pointer-type-def type-id='a51675a1' size-in-bits='64' id='6d5b09d1'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf04'/>
    <function-decl name='rs_reader_next_chunk' mangled-name='rs_reader_next_chunk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_next_chunk@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <parameter type-id='6d5b09d1'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/read/open.c' language='LANG_C11'>
    <class-decl name='rs_reader_opts' size-in-bits='192' is-struct='yes' visibility='default' id='0af5c723'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='chunk_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='counter_deltas' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='guard_sigbus' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='reserved' type-id='0f4b9e74' visibility='default'/>
      </data-member>
    </class-decl>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='16' id='0f4b9e74'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <qualified-type-def type-id='0af5c723' const='yes' id='afe342e6'/>
    <pointer-type-def type-id='afe342e6' size-in-bits='64' id='aec22724'/>
    <pointer-type-def type-id='5083b616' size-in-bits='64' id='fb57e074'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf05'/>
    <function-decl name='rs_reader_open_fd' mangled-name='rs_reader_open_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_open_fd@@RINGSIDE_0.1'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='aec22724'/>
      <parameter type-id='fb57e074'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_reader_open' mangled-name='rs_reader_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_open@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='aec22724'/>
      <parameter type-id='fb57e074'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/read/pool.c' language='LANG_C11'>
    <function-decl name='rs_reader_evict' mangled-name='rs_reader_evict' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_evict@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='a51675a1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_reader_release' mangled-name='rs_reader_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_release@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <parameter type-id='a51675a1'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/read/reader.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eec' id='36e5b9fa'/>
    </array-type-def>
    <enum-decl name='rs_file_layout' id='1ee14841'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_LAYOUT_FILE' value='0'/>
      <enumerator name='RS_LAYOUT_PIPE' value='1'/>
      <enumerator name='RS_LAYOUT_DIRECTORY' value='2'/>
    </enum-decl>
    <enum-decl name='rs_private_tag' id='6cc8d054'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_PRIVATE_ACCOUNT' value='1'/>
      <enumerator name='RS_PRIVATE_SNAPSHOT' value='2'/>
      <enumerator name='RS_PRIVATE_NAMES' value='3'/>
      <enumerator name='RS_PRIVATE_STACKS' value='4'/>
      <enumerator name='RS_PRIVATE_DAMAGED' value='5'/>
      <enumerator name='RS_PRIVATE_TAG_COUNT' value='6'/>
    </enum-decl>
    <class-decl name='rs_file_account' size-in-bits='576' is-struct='yes' visibility='default' id='cae81e25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='samples' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='lost_tracking' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='throttled' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='truncated_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='inferred_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='shortened_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_file_build_id' size-in-bits='256' is-struct='yes' visibility='default' id='6edf995a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='013f0a7a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='size' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='is_kernel' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_file_event' size-in-bits='512' is-struct='yes' visibility='default' id='1a6131e6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='attr' type-id='12dfbee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ids' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='id_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='group_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='group_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trace_system' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trace_format' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_file_header' size-in-bits='1408' is-struct='yes' visibility='default' id='fbaa72f3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='layout' type-id='1ee14841' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='is_swapped' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='is_compressed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='can_rewind' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='written_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='events' type-id='c15d4dd5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='hostname' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='os_release' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='arch' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cpu_description' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='cpu_id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='command' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='command_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='cpus_available' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='cpus_online' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='memory_kib' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='first_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='last_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='wall_clock_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='sample_clock_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='clock_id' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='kallsyms' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_file_snapshot' size-in-bits='4352' is-struct='yes' visibility='default' id='6ce017e6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='trigger_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='asked_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='end_time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='trigger' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='why_less' type-id='d1617432' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_file_tally' size-in-bits='5888' is-struct='yes' visibility='default' id='c230aca8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='records' type-id='8287df6b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5568'>
        <var-decl name='unknown_records' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5632'>
        <var-decl name='unknown_features' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5696'>
        <var-decl name='aux_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5760'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5824'>
        <var-decl name='damaged' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='5568' id='8287df6b'>
      <subrange length='87' type-id='f0981eec' id='74056f0a'/>
    </array-type-def>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <pointer-type-def type-id='a8d2671e' size-in-bits='64' id='f73876dc'/>
    <qualified-type-def type-id='cae81e25' const='yes' id='ae50d9aa'/>
    <pointer-type-def type-id='ae50d9aa' size-in-bits='64' id='e9466480'/>
    <qualified-type-def type-id='6edf995a' const='yes' id='9b96b4c3'/>
    <pointer-type-def type-id='9b96b4c3' size-in-bits='64' id='d73ecacb'/>
    <qualified-type-def type-id='1a6131e6' const='yes' id='62f6b3dd'/>
    <pointer-type-def type-id='62f6b3dd' size-in-bits='64' id='c15d4dd5'/>
    <qualified-type-def type-id='fbaa72f3' const='yes' id='8f1367f6'/>
    <pointer-type-def type-id='8f1367f6' size-in-bits='64' id='178c7f54'/>
    <qualified-type-def type-id='6ce017e6' const='yes' id='d7b03087'/>
    <pointer-type-def type-id='d7b03087' size-in-bits='64' id='375ca057'/>
    <qualified-type-def type-id='c230aca8' const='yes' id='259f2f63'/>
    <pointer-type-def type-id='259f2f63' size-in-bits='64' id='82976feb'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf06'/>
    <function-decl name='rs_reader_close' mangled-name='rs_reader_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_close@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_reader_rewind' mangled-name='rs_reader_rewind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_rewind@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_reader_header' mangled-name='rs_reader_header' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_header@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <return type-id='178c7f54'/>
    </function-decl>
    <function-decl name='rs_reader_build_ids' mangled-name='rs_reader_build_ids' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_build_ids@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='78c01427'/>
      <return type-id='d73ecacb'/>
    </function-decl>
    <function-decl name='rs_reader_private' mangled-name='rs_reader_private' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_private@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='6cc8d054'/>
      <parameter type-id='78c01427'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='rs_reader_account' mangled-name='rs_reader_account' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_account@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <return type-id='e9466480'/>
    </function-decl>
    <function-decl name='rs_reader_snapshot' mangled-name='rs_reader_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_snapshot@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <return type-id='375ca057'/>
    </function-decl>
    <function-decl name='rs_reader_tally' mangled-name='rs_reader_tally' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_tally@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <return type-id='82976feb'/>
    </function-decl>
    <function-decl name='rs_reader_check_whole' mangled-name='rs_reader_check_whole' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_check_whole@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_reader_decode_sample' mangled-name='rs_reader_decode_sample' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_decode_sample@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='a8d2671e'/>
      <parameter type-id='31d32a9d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_reader_decode_record' mangled-name='rs_reader_decode_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_decode_record@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='a8d2671e'/>
      <parameter type-id='7124407c'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_reader_member' mangled-name='rs_reader_member' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_member@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='c65fe714'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='31d32a9d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_reader_next' mangled-name='rs_reader_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_next@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <parameter type-id='f73876dc'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_reader_is_stable' mangled-name='rs_reader_is_stable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_is_stable@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='a8d2671e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_reader_keep' mangled-name='rs_reader_keep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_reader_keep@@RINGSIDE_0.1'>
      <parameter type-id='5083b616'/>
      <parameter type-id='a8d2671e'/>
      <return type-id='a8d2671e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/record.c' language='LANG_C11'>
    <class-decl name='perf_ns_link_info' size-in-bits='128' is-struct='yes' visibility='default' id='8e37e616'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dev' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ino' type-id='d3130597' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_aux_record' size-in-bits='192' is-struct='yes' visibility='default' id='fc9d4a25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_cgroup_record' size-in-bits='128' is-struct='yes' visibility='default' id='f7fb4cbd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_comm_record' size-in-bits='128' is-struct='yes' visibility='default' id='80cf7c79'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_ksymbol_record' size-in-bits='192' is-struct='yes' visibility='default' id='bde08b4c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='length' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='kind' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='flags' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_lost_record' size-in-bits='128' is-struct='yes' visibility='default' id='22db665b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_mmap_record' size-in-bits='768' is-struct='yes' visibility='default' id='bd47e874'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pgoff' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='major' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='minor' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='inode' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='inode_generation' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='prot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='build_id' type-id='013f0a7a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='build_id_size' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_namespaces_record' size-in-bits='192' is-struct='yes' visibility='default' id='e30af9c1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='links' type-id='c7f1c8e1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_record' size-in-bits='1408' is-struct='yes' visibility='default' id='16635556'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='misc' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='trailer' type-id='e9c88fde' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='' type-id='ac5ab599' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_switch_record' size-in-bits='64' is-struct='yes' visibility='default' id='7d010585'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='other_pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='other_tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_task_record' size-in-bits='192' is-struct='yes' visibility='default' id='4d80590a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='ppid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='ptid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_throttle_record' size-in-bits='192' is-struct='yes' visibility='default' id='519b46cd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stream_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_trailer' size-in-bits='320' is-struct='yes' visibility='default' id='e9c88fde'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stream_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cpu' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='event' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1024' id='b316cf0d'>
      <subrange length='16' type-id='f0981eec' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='160' id='013f0a7a'>
      <subrange length='20' type-id='f0981eec' id='fdca39cf'/>
    </array-type-def>
    <union-decl name='__anonymous_union__4' size-in-bits='1024' is-anonymous='yes' visibility='default' id='ac5ab599'>
      <data-member access='public'>
        <var-decl name='mmap' type-id='bd47e874' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='comm' type-id='80cf7c79' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='task' type-id='4d80590a' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='lost' type-id='22db665b' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='throttle' type-id='519b46cd' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='ksymbol' type-id='bde08b4c' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='context_switch' type-id='7d010585' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='cgroup' type-id='f7fb4cbd' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='namespaces' type-id='e30af9c1' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='aux' type-id='fc9d4a25' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='reserved' type-id='b316cf0d' visibility='default'/>
      </data-member>
    </union-decl>
    <qualified-type-def type-id='8e37e616' const='yes' id='46dc6411'/>
    <pointer-type-def type-id='46dc6411' size-in-bits='64' id='c7f1c8e1'/>
    <qualified-type-def type-id='16635556' const='yes' id='1f338d29'/>
    <pointer-type-def type-id='1f338d29' size-in-bits='64' id='2126fbb9'/>
    <pointer-type-def type-id='16635556' size-in-bits='64' id='7124407c'/>
    <function-decl name='rs_record_name' mangled-name='rs_record_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_record_name@@RINGSIDE_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_record_id' mangled-name='rs_record_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_record_id@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='a8d2671e'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_record_time' mangled-name='rs_record_time' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_record_time@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='a8d2671e'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_record_decode' mangled-name='rs_record_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_record_decode@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='a8d2671e'/>
      <parameter type-id='7124407c'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_record_encode' mangled-name='rs_record_encode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_record_encode@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='2126fbb9'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/sample.c' language='LANG_C11'>
    <class-decl name='perf_branch_entry' size-in-bits='192' is-struct='yes' visibility='default' id='c25adaa0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='to' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mispred' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='129'>
        <var-decl name='predicted' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='130'>
        <var-decl name='in_tx' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='131'>
        <var-decl name='abort' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='132'>
        <var-decl name='cycles' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='148'>
        <var-decl name='type' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='152'>
        <var-decl name='spec' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='154'>
        <var-decl name='new_type' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='158'>
        <var-decl name='priv' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='161'>
        <var-decl name='reserved' type-id='d3130597' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_registers' size-in-bits='192' is-struct='yes' visibility='default' id='77129e73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='abi' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='values' type-id='713a56f5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_sample' size-in-bits='2240' is-struct='yes' visibility='default' id='d8ab9ecd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='fields' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ip' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='time' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='addr' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='stream_id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cpu' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='misc' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='560'>
        <var-decl name='event' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='chain' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='raw' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='stack' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='reads' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='chain_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='raw_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='stack_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='counter_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='user_regs' type-id='77129e73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='intr_regs' type-id='77129e73' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='branches' type-id='2c141373' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='branch_counters' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='aux' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='branch_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='aux_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='branch_hw_index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='weight' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='data_src' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='transaction' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='phys_addr' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='cgroup' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='data_page_size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='code_page_size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_sample_counter' size-in-bits='320' is-struct='yes' visibility='default' id='25f1eff6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='value' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='time_enabled' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='time_running' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <qualified-type-def type-id='c25adaa0' const='yes' id='ae66528b'/>
    <pointer-type-def type-id='ae66528b' size-in-bits='64' id='2c141373'/>
    <qualified-type-def type-id='d8ab9ecd' const='yes' id='89a23936'/>
    <pointer-type-def type-id='89a23936' size-in-bits='64' id='c65fe714'/>
    <qualified-type-def type-id='9c313c2d' const='yes' id='c3b7ba7d'/>
    <pointer-type-def type-id='c3b7ba7d' size-in-bits='64' id='713a56f5'/>
    <pointer-type-def type-id='d8ab9ecd' size-in-bits='64' id='31d32a9d'/>
    <function-decl name='rs_sample_counter' mangled-name='rs_sample_counter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_sample_counter@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='c65fe714'/>
      <parameter type-id='8f92235e'/>
      <return type-id='25f1eff6'/>
    </function-decl>
    <function-decl name='rs_sample_decode' mangled-name='rs_sample_decode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_sample_decode@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='a8d2671e'/>
      <parameter type-id='31d32a9d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_sample_decode_next' mangled-name='rs_sample_decode_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_sample_decode_next@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='a8d2671e'/>
      <parameter type-id='31d32a9d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_sample_encode' mangled-name='rs_sample_encode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_sample_encode@@RINGSIDE_0.1'>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='c65fe714'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/trace/printer.c' language='LANG_C11'>
    <typedef-decl name='rs_kernel_namer' type-id='2079aebc' id='fc440f79'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <pointer-type-def type-id='fc440f79' size-in-bits='64' id='dd49410c'/>
    <pointer-type-def type-id='79e40a63' size-in-bits='64' id='c978e1a3'/>
    <pointer-type-def type-id='c978e1a3' size-in-bits='64' id='b24b0aab'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf07'/>
    <class-decl name='rs_trace_printer' is-struct='yes' visibility='default' is-declaration-only='yes' id='79e40a63'/>
    <function-decl name='rs_trace_printer_open' mangled-name='rs_trace_printer_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_trace_printer_open@@RINGSIDE_0.1'>
      <parameter type-id='d3ff19a7'/>
      <parameter type-id='dd49410c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b24b0aab'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_trace_printer_close' mangled-name='rs_trace_printer_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_trace_printer_close@@RINGSIDE_0.1'>
      <parameter type-id='c978e1a3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_trace_print' mangled-name='rs_trace_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_trace_print@@RINGSIDE_0.1'>
      <parameter type-id='c978e1a3'/>
      <parameter type-id='c65fe714'/>
      <parameter type-id='7d3cd834'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-type size-in-bits='64' id='2079aebc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='80f4b756'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/write/batch.c' language='LANG_C11'>
    <pointer-type-def type-id='13019d30' size-in-bits='64' id='f86ab976'/>
    <pointer-type-def type-id='cb01aff3' size-in-bits='64' id='db09bbc3'/>
    <pointer-type-def type-id='db09bbc3' size-in-bits='64' id='b952cfcb'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf08'/>
    <class-decl name='rs_writer_batch' is-struct='yes' visibility='default' is-declaration-only='yes' id='cb01aff3'/>
    <function-decl name='rs_writer_batch_open' mangled-name='rs_writer_batch_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_open@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='b952cfcb'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_batch_close' mangled-name='rs_writer_batch_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_close@@RINGSIDE_0.1'>
      <parameter type-id='db09bbc3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_writer_batch_flush' mangled-name='rs_writer_batch_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_flush@@RINGSIDE_0.1'>
      <parameter type-id='db09bbc3'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_batch_add' mangled-name='rs_writer_batch_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_add@@RINGSIDE_0.1'>
      <parameter type-id='db09bbc3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_batch_sample' mangled-name='rs_writer_batch_sample' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_sample@@RINGSIDE_0.1'>
      <parameter type-id='db09bbc3'/>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='c65fe714'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_batch_record' mangled-name='rs_writer_batch_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_batch_record@@RINGSIDE_0.1'>
      <parameter type-id='db09bbc3'/>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='2126fbb9'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <class-decl name='rs_writer' is-struct='yes' visibility='default' is-declaration-only='yes' id='13019d30'/>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/write/ends.c' language='LANG_C11'>
    <class-decl name='rs_writer_ending' size-in-bits='448' is-struct='yes' visibility='default' id='7382d8de'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='build_ids' type-id='d73ecacb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='build_id_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='account' type-id='e9466480' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='snapshot' type-id='375ca057' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='names' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='names_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='7382d8de' const='yes' id='8ab67c2f'/>
    <pointer-type-def type-id='8ab67c2f' size-in-bits='64' id='62453bdf'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf09'/>
    <function-decl name='rs_writer_seal' mangled-name='rs_writer_seal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_seal@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='62453bdf'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/format/write/writer.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='128' id='355ea90d'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <class-decl name='rs_aux_data' size-in-bits='512' is-struct='yes' visibility='default' id='4c629828'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pieces' type-id='24ae0315' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sizes' type-id='355ea90d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reference' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='ring_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cpu' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_writer_opts' size-in-bits='192' is-struct='yes' visibility='default' id='fdd78f33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='command' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='zstd_level' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='128' id='24ae0315'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <qualified-type-def type-id='4c629828' const='yes' id='21db4407'/>
    <pointer-type-def type-id='21db4407' size-in-bits='64' id='792c52d7'/>
    <qualified-type-def type-id='13019d30' const='yes' id='18d5c26b'/>
    <pointer-type-def type-id='18d5c26b' size-in-bits='64' id='5980cc53'/>
    <qualified-type-def type-id='fdd78f33' const='yes' id='1f4b516a'/>
    <pointer-type-def type-id='1f4b516a' size-in-bits='64' id='8390e7c0'/>
    <pointer-type-def type-id='f86ab976' size-in-bits='64' id='6c01cbd4'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0a'/>
    <function-decl name='rs_writer_open' mangled-name='rs_writer_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_open@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8390e7c0'/>
      <parameter type-id='6c01cbd4'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_open_fd' mangled-name='rs_writer_open_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_open_fd@@RINGSIDE_0.1'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8390e7c0'/>
      <parameter type-id='6c01cbd4'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_close' mangled-name='rs_writer_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_close@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_writer_add_ids' mangled-name='rs_writer_add_ids' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_add_ids@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='713a56f5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_start' mangled-name='rs_writer_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_start@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='c15d4dd5'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_append' mangled-name='rs_writer_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_append@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_end_round' mangled-name='rs_writer_end_round' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_end_round@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_append_aux' mangled-name='rs_writer_append_aux' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_append_aux@@RINGSIDE_0.1'>
      <parameter type-id='f86ab976'/>
      <parameter type-id='792c52d7'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_writer_size' mangled-name='rs_writer_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_writer_size@@RINGSIDE_0.1'>
      <parameter type-id='5980cc53'/>
      <return type-id='9c313c2d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/process/apply.c' language='LANG_C11'>
    <pointer-type-def type-id='81539968' size-in-bits='64' id='f2000b1e'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0b'/>
    <function-decl name='rs_processes_wants' mangled-name='rs_processes_wants' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_wants@@RINGSIDE_0.1'>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_processes_apply' mangled-name='rs_processes_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_apply@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <parameter type-id='2126fbb9'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <class-decl name='rs_processes' is-struct='yes' visibility='default' is-declaration-only='yes' id='81539968'/>
  </abi-instr>
  <abi-instr address-size='64' path='../src/process/describe.c' language='LANG_C11'>
    <typedef-decl name='rs_record_visitor' type-id='fa3b2d14' id='3784d9b0'/>
    <pointer-type-def type-id='3784d9b0' size-in-bits='64' id='753d48eb'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0c'/>
    <function-decl name='rs_process_describe' mangled-name='rs_process_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_describe@@RINGSIDE_0.1'>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='753d48eb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_process_describe_with_data' mangled-name='rs_process_describe_with_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_describe_with_data@@RINGSIDE_0.1'>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='753d48eb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_kernel_describe' mangled-name='rs_kernel_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_kernel_describe@@RINGSIDE_0.1'>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='753d48eb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-type size-in-bits='64' id='fa3b2d14'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='2126fbb9'/>
      <return type-id='651cd2d7'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/process/model.c' language='LANG_C11'>
    <pointer-type-def type-id='f2000b1e' size-in-bits='64' id='2a11a2dc'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0d'/>
    <function-decl name='rs_processes_new' mangled-name='rs_processes_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_new@@RINGSIDE_0.1'>
      <parameter type-id='8cda6880'/>
      <parameter type-id='2a11a2dc'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_processes_free' mangled-name='rs_processes_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_free@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_processes_forget' mangled-name='rs_processes_forget' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_forget@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/process/replay.c' language='LANG_C11'>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0e'/>
    <function-decl name='rs_processes_replay' mangled-name='rs_processes_replay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_replay@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='753d48eb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/process/view.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eec' id='b10be967'/>
    </array-type-def>
    <class-decl name='rs_mapping' size-in-bits='256' is-struct='yes' visibility='default' id='0fadcbc3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pgoff' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='binary' type-id='22d0ae10' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_task' size-in-bits='704' is-struct='yes' visibility='default' id='a57efab6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='layout' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kernel_layout' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='born' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='comm' type-id='59daf3ef' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='0fadcbc3' const='yes' id='ca40510a'/>
    <pointer-type-def type-id='ca40510a' size-in-bits='64' id='833fb560'/>
    <qualified-type-def type-id='a57efab6' const='yes' id='ed108fd9'/>
    <pointer-type-def type-id='ed108fd9' size-in-bits='64' id='24129b89'/>
    <pointer-type-def type-id='e5851414' size-in-bits='64' id='2408e1c2'/>
    <pointer-type-def type-id='2408e1c2' size-in-bits='64' id='a1fba038'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf0f'/>
    <class-decl name='rs_process_view' is-struct='yes' visibility='default' is-declaration-only='yes' id='e5851414'/>
    <function-decl name='rs_process_view_new' mangled-name='rs_process_view_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_view_new@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <parameter type-id='a1fba038'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_process_view_free' mangled-name='rs_process_view_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_view_free@@RINGSIDE_0.1'>
      <parameter type-id='2408e1c2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_process_view_seek' mangled-name='rs_process_view_seek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_view_seek@@RINGSIDE_0.1'>
      <parameter type-id='2408e1c2'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='24129b89'/>
    </function-decl>
    <function-decl name='rs_processes_first_name' mangled-name='rs_processes_first_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_processes_first_name@@RINGSIDE_0.1'>
      <parameter type-id='f2000b1e'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='3ff5601b'/>
      <parameter type-id='26a90f95'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_process_view_user' mangled-name='rs_process_view_user' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_view_user@@RINGSIDE_0.1'>
      <parameter type-id='2408e1c2'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='833fb560'/>
    </function-decl>
    <function-decl name='rs_process_view_kernel' mangled-name='rs_process_view_kernel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_process_view_kernel@@RINGSIDE_0.1'>
      <parameter type-id='2408e1c2'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='833fb560'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/annotate/annotate.c' language='LANG_C11'>
    <class-decl name='rs_annotate_opts' size-in-bits='128' is-struct='yes' visibility='default' id='f9f7135e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_annotation' size-in-bits='448' is-struct='yes' visibility='default' id='c2814aa6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='cost' type-id='5f1935e2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='lines' type-id='a7ce8e6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='instructions' type-id='4a7adfac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='instruction_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='function' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='event' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_annotation_cost' size-in-bits='128' is-struct='yes' visibility='default' id='5f1935e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='self' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='total' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_annotation_instruction' size-in-bits='384' is-struct='yes' visibility='default' id='827a7fc1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='cost' type-id='5f1935e2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='address' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='target' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_annotation_line' size-in-bits='320' is-struct='yes' visibility='default' id='475232b1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='cost' type-id='5f1935e2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile' size-in-bits='2176' is-struct='yes' visibility='default' id='2b4b9d30'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='binaries' type-id='4764764b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='functions' type-id='3e25a024' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='frames' type-id='bee0ab2b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stacks' type-id='7308af18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='threads' type-id='6cfdbae4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='events' type-id='6700f96c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='cgroups' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='branches' type-id='d0cae150' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='accesses' type-id='a957613a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='sums' type-id='b9d1e605' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='samples' type-id='6a898426' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='losses' type-id='1599983d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='binary_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='function_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='frame_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='stack_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='thread_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='cgroup_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='branch_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='access_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='sum_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='sample_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='loss_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='start_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='end_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='trigger_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='trigger' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='hostname' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='command' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='detail' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2016'>
        <var-decl name='damaged' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='payloads' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='payload_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_access' size-in-bits='192' is-struct='yes' visibility='default' id='31b3a603'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='address' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='source' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='weight' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_binary' size-in-bits='256' is-struct='yes' visibility='default' id='241f6904'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='build_id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='binary' type-id='22d0ae10' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_branch' size-in-bits='128' is-struct='yes' visibility='default' id='2fe87e1d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='to' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cycles' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='mispredicted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='predicted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='in_transaction' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='120'>
        <var-decl name='aborted' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_event' size-in-bits='448' is-struct='yes' visibility='default' id='3937cf77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unfiltered_count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='unfiltered_period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='unit' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='wall' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='has_call_chains' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='has_branches' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='376'>
        <var-decl name='has_accesses' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='joins_previous' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_frame' size-in-bits='256' is-struct='yes' visibility='default' id='0cca4bde'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='address' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='function' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inlined' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='kernel' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_function' size-in-bits='192' is-struct='yes' visibility='default' id='b58e20e1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='binary' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='kind' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='168'>
        <var-decl name='kernel' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_loss' size-in-bits='192' is-struct='yes' visibility='default' id='f4dcded2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_sample' size-in-bits='256' is-struct='yes' visibility='default' id='2e64663f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='time_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='event' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='thread' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stack' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='state' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_stack' size-in-bits='64' is-struct='yes' visibility='default' id='ed1133f7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='parent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='frame' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_sum' size-in-bits='512' is-struct='yes' visibility='default' id='d90e88c0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='slice_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='event' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='thread' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='stack' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='state' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='cpu' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='cgroup' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='branch' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='access' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='payload' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_thread' size-in-bits='128' is-struct='yes' visibility='default' id='cae8a699'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='comm' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pid' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='tid' type-id='3ff5601b' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='f9f7135e' const='yes' id='b5a798c7'/>
    <pointer-type-def type-id='b5a798c7' size-in-bits='64' id='e3d5bd17'/>
    <qualified-type-def type-id='827a7fc1' const='yes' id='a49f1d0e'/>
    <pointer-type-def type-id='a49f1d0e' size-in-bits='64' id='4a7adfac'/>
    <qualified-type-def type-id='475232b1' const='yes' id='08ed74b0'/>
    <pointer-type-def type-id='08ed74b0' size-in-bits='64' id='a7ce8e6e'/>
    <qualified-type-def type-id='2b4b9d30' const='yes' id='aca4c399'/>
    <pointer-type-def type-id='aca4c399' size-in-bits='64' id='7a6012c9'/>
    <qualified-type-def type-id='31b3a603' const='yes' id='ff134634'/>
    <pointer-type-def type-id='ff134634' size-in-bits='64' id='a957613a'/>
    <qualified-type-def type-id='241f6904' const='yes' id='85f38b43'/>
    <pointer-type-def type-id='85f38b43' size-in-bits='64' id='4764764b'/>
    <qualified-type-def type-id='2fe87e1d' const='yes' id='2b6fab5a'/>
    <pointer-type-def type-id='2b6fab5a' size-in-bits='64' id='d0cae150'/>
    <qualified-type-def type-id='3937cf77' const='yes' id='f9a7b44e'/>
    <pointer-type-def type-id='f9a7b44e' size-in-bits='64' id='6700f96c'/>
    <qualified-type-def type-id='0cca4bde' const='yes' id='74b30f23'/>
    <pointer-type-def type-id='74b30f23' size-in-bits='64' id='bee0ab2b'/>
    <qualified-type-def type-id='b58e20e1' const='yes' id='a94185e6'/>
    <pointer-type-def type-id='a94185e6' size-in-bits='64' id='3e25a024'/>
    <qualified-type-def type-id='f4dcded2' const='yes' id='469b60c5'/>
    <pointer-type-def type-id='469b60c5' size-in-bits='64' id='1599983d'/>
    <qualified-type-def type-id='2e64663f' const='yes' id='6d851b28'/>
    <pointer-type-def type-id='6d851b28' size-in-bits='64' id='6a898426'/>
    <qualified-type-def type-id='ed1133f7' const='yes' id='9f6463a2'/>
    <pointer-type-def type-id='9f6463a2' size-in-bits='64' id='7308af18'/>
    <qualified-type-def type-id='d90e88c0' const='yes' id='773b992d'/>
    <pointer-type-def type-id='773b992d' size-in-bits='64' id='b9d1e605'/>
    <qualified-type-def type-id='cae8a699' const='yes' id='7a34b826'/>
    <pointer-type-def type-id='7a34b826' size-in-bits='64' id='6cfdbae4'/>
    <pointer-type-def type-id='c2814aa6' size-in-bits='64' id='211d775c'/>
    <pointer-type-def type-id='211d775c' size-in-bits='64' id='97630ec2'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf10'/>
    <function-decl name='rs_annotate' mangled-name='rs_annotate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_annotate@@RINGSIDE_0.1'>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='e3d5bd17'/>
      <parameter type-id='97630ec2'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_annotation_free' mangled-name='rs_annotation_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_annotation_free@@RINGSIDE_0.1'>
      <parameter type-id='211d775c'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/annotate/find.c' language='LANG_C11'>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf11'/>
    <function-decl name='rs_annotate_find' mangled-name='rs_annotate_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_annotate_find@@RINGSIDE_0.1'>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e3d5bd17'/>
      <parameter type-id='90421557'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/model/load.c' language='LANG_C11'>
    <class-decl name='rs_analysis_opts' size-in-bits='512' is-struct='yes' visibility='default' id='867869b8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='filter' type-id='bbf53701' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='symfs' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kallsyms' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='vmlinux' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='detail' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='max_stack' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_filter_opts' size-in-bits='704' is-struct='yes' visibility='default' id='391747a0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pids' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tids' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cpus' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='comms' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='dsos' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='symbols' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='events' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='with' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='without' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_profile_opts' size-in-bits='256' is-struct='yes' visibility='default' id='04358f33'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='analysis' type-id='fe8143a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slice_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='867869b8' const='yes' id='f956b651'/>
    <pointer-type-def type-id='f956b651' size-in-bits='64' id='fe8143a1'/>
    <qualified-type-def type-id='391747a0' const='yes' id='a9b091b1'/>
    <pointer-type-def type-id='a9b091b1' size-in-bits='64' id='bbf53701'/>
    <qualified-type-def type-id='04358f33' const='yes' id='726b06e0'/>
    <pointer-type-def type-id='726b06e0' size-in-bits='64' id='e87baffe'/>
    <pointer-type-def type-id='2b4b9d30' size-in-bits='64' id='8d2c2c06'/>
    <pointer-type-def type-id='8d2c2c06' size-in-bits='64' id='68898944'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf12'/>
    <function-decl name='rs_profile_load' mangled-name='rs_profile_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_profile_load@@RINGSIDE_0.1'>
      <parameter type-id='13956559'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='e87baffe'/>
      <parameter type-id='68898944'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_profile_free' mangled-name='rs_profile_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_profile_free@@RINGSIDE_0.1'>
      <parameter type-id='8d2c2c06'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/pack/pack.c' language='LANG_C11'>
    <class-decl name='rs_pack_account' size-in-bits='256' is-struct='yes' visibility='default' id='069e56aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='addresses' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='with_names' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='with_lines' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_pack_opts' size-in-bits='192' is-struct='yes' visibility='default' id='c1e4ff7d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='analysis' type-id='fe8143a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='c1e4ff7d' const='yes' id='e719cb34'/>
    <pointer-type-def type-id='e719cb34' size-in-bits='64' id='eb9ac03a'/>
    <pointer-type-def type-id='069e56aa' size-in-bits='64' id='cd9c4718'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf13'/>
    <function-decl name='rs_pack' mangled-name='rs_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_pack@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eb9ac03a'/>
      <parameter type-id='cd9c4718'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/sums/diff.c' language='LANG_C11'>
    <class-decl name='rs_change' size-in-bits='448' is-struct='yes' visibility='default' id='10572e5b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='before' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='after' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='p_value' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='significant' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_cost' size-in-bits='128' is-struct='yes' visibility='default' id='c9aaddc6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_diff' size-in-bits='256' is-struct='yes' visibility='default' id='2d625094'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='functions' type-id='40a0da22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='function_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='40a0da22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='before_event' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='after_event' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_diff_opts' size-in-bits='192' is-struct='yes' visibility='default' id='7c0a1dd7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='drift' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='10572e5b' const='yes' id='d20d1abc'/>
    <pointer-type-def type-id='d20d1abc' size-in-bits='64' id='40a0da22'/>
    <qualified-type-def type-id='7c0a1dd7' const='yes' id='d911b17a'/>
    <pointer-type-def type-id='d911b17a' size-in-bits='64' id='06da20f0'/>
    <pointer-type-def type-id='2d625094' size-in-bits='64' id='67edee42'/>
    <pointer-type-def type-id='67edee42' size-in-bits='64' id='038e4db8'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf14'/>
    <function-decl name='rs_diff_make' mangled-name='rs_diff_make' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_diff_make@@RINGSIDE_0.1'>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='06da20f0'/>
      <parameter type-id='038e4db8'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_diff_free' mangled-name='rs_diff_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_diff_free@@RINGSIDE_0.1'>
      <parameter type-id='67edee42'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/sums/keys.c' language='LANG_C11'>
    <class-decl name='rs_table_needs' size-in-bits='128' is-struct='yes' visibility='default' id='689670db'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='profile_flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inlines' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='72'>
        <var-decl name='addresses' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='80'>
        <var-decl name='slices' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='88'>
        <var-decl name='reserved' type-id='0f4ddd0b' visibility='default'/>
      </data-member>
    </class-decl>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='40' id='0f4ddd0b'>
      <subrange length='5' type-id='f0981eec' id='53010e10'/>
    </array-type-def>
    <pointer-type-def type-id='689670db' size-in-bits='64' id='db3e233b'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf15'/>
    <function-decl name='rs_table_needs' mangled-name='rs_table_needs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_table_needs@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='db3e233b'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/sums/table.c' language='LANG_C11'>
    <class-decl name='rs_cell' size-in-bits='128' is-struct='yes' visibility='default' id='9d5e50e3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='marks' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_column' size-in-bits='192' is-struct='yes' visibility='default' id='25fef12d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='title' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_row' size-in-bits='384' is-struct='yes' visibility='default' id='509554ad'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='self' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='event' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='frame' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_table' size-in-bits='384' is-struct='yes' visibility='default' id='aae53a51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='profile' type-id='7a6012c9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='columns' type-id='2f83d8bc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rows' type-id='341724c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='column_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='row_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_table_opts' size-in-bits='448' is-struct='yes' visibility='default' id='a35f4e28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='columns' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tid' type-id='1f526493' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='order' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='dsos' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='symbols' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='3ff5601b' const='yes' id='922df12b'/>
    <pointer-type-def type-id='922df12b' size-in-bits='64' id='1f526493'/>
    <qualified-type-def type-id='9d5e50e3' const='yes' id='48e70a00'/>
    <pointer-type-def type-id='48e70a00' size-in-bits='64' id='edb5001e'/>
    <qualified-type-def type-id='25fef12d' const='yes' id='c8f629fe'/>
    <pointer-type-def type-id='c8f629fe' size-in-bits='64' id='2f83d8bc'/>
    <qualified-type-def type-id='509554ad' const='yes' id='166fdbc8'/>
    <pointer-type-def type-id='166fdbc8' size-in-bits='64' id='341724c6'/>
    <qualified-type-def type-id='aae53a51' const='yes' id='59b52c20'/>
    <pointer-type-def type-id='59b52c20' size-in-bits='64' id='423453be'/>
    <qualified-type-def type-id='a35f4e28' const='yes' id='84385283'/>
    <pointer-type-def type-id='84385283' size-in-bits='64' id='cdaa200b'/>
    <pointer-type-def type-id='aae53a51' size-in-bits='64' id='0699c8f9'/>
    <pointer-type-def type-id='0699c8f9' size-in-bits='64' id='37172429'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf16'/>
    <function-decl name='rs_table_make' mangled-name='rs_table_make' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_table_make@@RINGSIDE_0.1'>
      <parameter type-id='7a6012c9'/>
      <parameter type-id='cdaa200b'/>
      <parameter type-id='37172429'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_table_free' mangled-name='rs_table_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_table_free@@RINGSIDE_0.1'>
      <parameter type-id='0699c8f9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_table_cell' mangled-name='rs_table_cell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_table_cell@@RINGSIDE_0.1'>
      <parameter type-id='423453be'/>
      <parameter type-id='341724c6'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='edb5001e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/profile/sums/tree.c' language='LANG_C11'>
    <class-decl name='rs_tree' size-in-bits='128' is-struct='yes' visibility='default' id='17eff183'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='nodes' type-id='0a25dff1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='node_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_tree_node' size-in-bits='384' is-struct='yes' visibility='default' id='f56d7f70'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='self' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='total' type-id='c9aaddc6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frame' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='parent' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='first_child' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='next_sibling' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_tree_opts' size-in-bits='192' is-struct='yes' visibility='default' id='c2d5d112'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='least_period' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='f56d7f70' const='yes' id='90469ac1'/>
    <pointer-type-def type-id='90469ac1' size-in-bits='64' id='0a25dff1'/>
    <qualified-type-def type-id='c2d5d112' const='yes' id='667b84af'/>
    <pointer-type-def type-id='667b84af' size-in-bits='64' id='d9719d5f'/>
    <pointer-type-def type-id='17eff183' size-in-bits='64' id='97bbc543'/>
    <pointer-type-def type-id='97bbc543' size-in-bits='64' id='4597c44b'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf17'/>
    <function-decl name='rs_tree_make' mangled-name='rs_tree_make' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_tree_make@@RINGSIDE_0.1'>
      <parameter type-id='423453be'/>
      <parameter type-id='341724c6'/>
      <parameter type-id='d9719d5f'/>
      <parameter type-id='4597c44b'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_tree_free' mangled-name='rs_tree_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_tree_free@@RINGSIDE_0.1'>
      <parameter type-id='97bbc543'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/record/flight/flight.c' language='LANG_C11'>
    <class-decl name='rs_flight_figures' size-in-bits='512' is-struct='yes' visibility='default' id='0f9034db'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='samples' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='truncated_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='history_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='snapshots' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='failed_snapshots' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_flight_opts' size-in-bits='1280' is-struct='yes' visibility='default' id='e609730c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='recorder' type-id='417f18ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='last_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='after_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_memory' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_snapshots' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_disk' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='cooldown_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='on_snapshot' type-id='b0c5803e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='events' type-id='8d658e5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='slow_calls' type-id='50a7bdf4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='slow_call_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='cpu_percent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='cpu_for_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='every_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='switch_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_slow_call' size-in-bits='128' is-struct='yes' visibility='default' id='90c3df0b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='function' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='limit_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='rs_snapshot_done' type-id='2f86c51c' id='2874b4d1'/>
    <qualified-type-def type-id='e609730c' const='yes' id='9cd05a35'/>
    <pointer-type-def type-id='9cd05a35' size-in-bits='64' id='fafddecd'/>
    <qualified-type-def type-id='90c3df0b' const='yes' id='a8b4d296'/>
    <pointer-type-def type-id='a8b4d296' size-in-bits='64' id='50a7bdf4'/>
    <pointer-type-def type-id='317e7165' size-in-bits='64' id='7726c345'/>
    <pointer-type-def type-id='7726c345' size-in-bits='64' id='0105a7bd'/>
    <pointer-type-def type-id='0f9034db' size-in-bits='64' id='9f32fa4b'/>
    <pointer-type-def type-id='2874b4d1' size-in-bits='64' id='b0c5803e'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf18'/>
    <function-decl name='rs_flight_open' mangled-name='rs_flight_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_open@@RINGSIDE_0.1'>
      <parameter type-id='fafddecd'/>
      <parameter type-id='0105a7bd'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_flight_start' mangled-name='rs_flight_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_start@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_flight_recorder' mangled-name='rs_flight_recorder' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_recorder@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <return type-id='0f6abbd9'/>
    </function-decl>
    <function-decl name='rs_flight_trigger' mangled-name='rs_flight_trigger' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_trigger@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_flight_request' mangled-name='rs_flight_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_request@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b0c5803e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_flight_write' mangled-name='rs_flight_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_write@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_flight_figures' mangled-name='rs_flight_figures' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_figures@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='9f32fa4b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_flight_finish' mangled-name='rs_flight_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_finish@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='1553d485'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_flight_close' mangled-name='rs_flight_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_close@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='rs_flight' is-struct='yes' visibility='default' is-declaration-only='yes' id='317e7165'/>
    <function-type size-in-bits='64' id='2f86c51c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8eff6710'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/record/recorder.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2024' id='cd6829ab'>
      <subrange length='253' type-id='f0981eec' id='72ecd433'/>
    </array-type-def>
    <class-decl name='rs_recorder' size-in-bits='41152' is-struct='yes' visibility='default' id='b3be29e1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='375f1358' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4544'>
        <var-decl name='aux' type-id='8e613f5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4736'>
        <var-decl name='rings' type-id='9a7740b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4800'>
        <var-decl name='layout' type-id='1eb7e385' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4992'>
        <var-decl name='lanes' type-id='e7f43f76' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5184'>
        <var-decl name='tracker' type-id='68187179' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40192'>
        <var-decl name='child' type-id='cb75b217' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40256'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40320'>
        <var-decl name='kernel_hidden' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40328'>
        <var-decl name='started' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40384'>
        <var-decl name='kernel_ns_before' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40448'>
        <var-decl name='has_switched' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40512'>
        <var-decl name='switched' type-id='ed26b0e3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_recorder_account' size-in-bits='3328' is-struct='yes' visibility='default' id='f3732c95'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='samples' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='lost_tracking' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='throttled' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='truncated_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shortened_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='outgrown_stacks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='unnamed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='unseen_kernel_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='ring_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='stack_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='unnamed_runtimes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='kernel_hidden' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='840'>
        <var-decl name='rings_limited' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='848'>
        <var-decl name='reached_max_size' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='856'>
        <var-decl name='most_unnamed' type-id='cd6829ab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2880'>
        <var-decl name='blocked_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2944'>
        <var-decl name='runnable_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3008'>
        <var-decl name='stackless_wait_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3072'>
        <var-decl name='lost_switches' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='lost_margin' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3200'>
        <var-decl name='unsampled_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3264'>
        <var-decl name='sampled_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_recorder_event' size-in-bits='128' is-struct='yes' visibility='default' id='2656f416'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='filter' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_recorder_opts' size-in-bits='1536' is-struct='yes' visibility='default' id='b7667618'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='listener' type-id='0401b652' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='child' type-id='cb75b217' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pids' type-id='73c28e98' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='pid_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tids' type-id='73c28e98' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tid_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='edb781f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='cpus' type-id='8312593f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cgroup' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='events' type-id='8d658e5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='event_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='frequency' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='period' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='branch_filter' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='clock' type-id='09d24f0a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='call_graph' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='stack_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='ring_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='aux_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='threads' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='output' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='zstd_level' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='max_size' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='192' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f76'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='84476735' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__clockid_t' type-id='95e97e5e' id='08f9a87a'/>
    <typedef-decl name='clockid_t' type-id='08f9a87a' id='a1c3b834'/>
    <qualified-type-def type-id='a1c3b834' const='yes' id='0b6c8324'/>
    <pointer-type-def type-id='0b6c8324' size-in-bits='64' id='09d24f0a'/>
    <qualified-type-def type-id='b3be29e1' const='yes' id='f2137ae2'/>
    <pointer-type-def type-id='f2137ae2' size-in-bits='64' id='dcaa48d8'/>
    <qualified-type-def type-id='2656f416' const='yes' id='97f9e665'/>
    <pointer-type-def type-id='97f9e665' size-in-bits='64' id='8d658e5d'/>
    <qualified-type-def type-id='b7667618' const='yes' id='44ede495'/>
    <pointer-type-def type-id='44ede495' size-in-bits='64' id='417f18ad'/>
    <qualified-type-def type-id='354978ed' const='yes' id='96ecc37d'/>
    <pointer-type-def type-id='96ecc37d' size-in-bits='64' id='edb781f5'/>
    <pointer-type-def type-id='1b4f75e5' size-in-bits='64' id='84476735'/>
    <pointer-type-def type-id='b3be29e1' size-in-bits='64' id='0f6abbd9'/>
    <pointer-type-def type-id='0f6abbd9' size-in-bits='64' id='3805df89'/>
    <pointer-type-def type-id='f3732c95' size-in-bits='64' id='1553d485'/>
    <class-decl name='rs_child' is-struct='yes' visibility='default' is-declaration-only='yes' id='89514270'/>
    <class-decl name='rs_cpus' is-struct='yes' visibility='default' is-declaration-only='yes' id='0aa8dbfa'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf19'/>
    <class-decl name='rs_ring_set' is-struct='yes' visibility='default' is-declaration-only='yes' id='fdab60da'/>
    <class-decl name='rs_lane' is-struct='yes' visibility='default' is-declaration-only='yes' id='1b4f75e5'/>
    <class-decl name='rs_layout' is-struct='yes' visibility='default' is-declaration-only='yes' id='1eb7e385'/>
    <function-decl name='rs_recorder_open' mangled-name='rs_recorder_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_open@@RINGSIDE_0.1'>
      <parameter type-id='417f18ad'/>
      <parameter type-id='3805df89'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_recorder_start' mangled-name='rs_recorder_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_start@@RINGSIDE_0.1'>
      <parameter type-id='0f6abbd9'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_recorder_set_paused' mangled-name='rs_recorder_set_paused' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_set_paused@@RINGSIDE_0.1'>
      <parameter type-id='0f6abbd9'/>
      <parameter type-id='c894953d'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_recorder_fd' mangled-name='rs_recorder_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_fd@@RINGSIDE_0.1'>
      <parameter type-id='dcaa48d8'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_recorder_finish' mangled-name='rs_recorder_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_finish@@RINGSIDE_0.1'>
      <parameter type-id='0f6abbd9'/>
      <parameter type-id='1553d485'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_recorder_close' mangled-name='rs_recorder_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_recorder_close@@RINGSIDE_0.1'>
      <parameter type-id='0f6abbd9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <class-decl name='rs_run' is-struct='yes' visibility='default' is-declaration-only='yes' id='375f1358'/>
    <class-decl name='rs_tally' is-struct='yes' visibility='default' is-declaration-only='yes' id='ed26b0e3'/>
    <class-decl name='rs_tracker' is-struct='yes' visibility='default' is-declaration-only='yes' id='68187179'/>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/aux.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='8f048e17' size-in-bits='7424' id='10427e1f'>
      <subrange length='928' type-id='f0981eec' id='87239db2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='320' id='36c46961'>
      <subrange length='40' type-id='f0981eec' id='8f80b239'/>
    </array-type-def>
    <enum-decl name='rs_ring_kind' id='759c29b5'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='RS_RING_FORWARD' value='0'/>
      <enumerator name='RS_RING_BACKWARD' value='1'/>
      <enumerator name='RS_RING_TRACKING' value='2'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='0f042891' size-in-bits='256' id='c69109d3'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='long long int' size-in-bits='64' id='95e97e60'/>
    <type-decl name='short int' size-in-bits='16' id='95e97e61'/>
    <class-decl name='__pthread_internal_list' size-in-bits='128' is-struct='yes' visibility='default' id='0e01899c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__prev' type-id='4d98cd5a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__next' type-id='4d98cd5a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__pthread_mutex_s' size-in-bits='320' is-struct='yes' visibility='default' id='4c734837'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__lock' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='__count' type-id='f0981eeb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='__owner' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='__nusers' type-id='f0981eeb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='__kind' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='__spins' type-id='95e97e61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='176'>
        <var-decl name='__elision' type-id='95e97e61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='__list' type-id='518fb49c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='iovec' size-in-bits='128' is-struct='yes' visibility='default' id='0f042891'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='iov_base' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='iov_len' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='perf_event_mmap_page' size-in-bits='8704' is-struct='yes' visibility='default' id='a752caf1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='compat_version' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lock' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='49659421' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='time_enabled' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='time_running' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='' type-id='ac5ab59a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pmc_width' type-id='d315442e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='400'>
        <var-decl name='time_shift' type-id='d315442e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='time_mult' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='time_offset' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='time_zero' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='size' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='__reserved_1' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='time_cycles' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='time_mask' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='__reserved' type-id='10427e1f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8192'>
        <var-decl name='data_head' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8256'>
        <var-decl name='data_tail' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8320'>
        <var-decl name='data_offset' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8384'>
        <var-decl name='data_size' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8448'>
        <var-decl name='aux_head' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8512'>
        <var-decl name='aux_tail' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8576'>
        <var-decl name='aux_offset' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8640'>
        <var-decl name='aux_size' type-id='d3130597' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_aux_chunk' size-in-bits='384' is-struct='yes' visibility='default' id='5df5853d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='spans' type-id='c69109d3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_aux_opts' size-in-bits='192' is-struct='yes' visibility='default' id='8e613f5e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='overwrite' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_ring' size-in-bits='1280' is-struct='yes' visibility='default' id='52d36d41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='slot' type-id='0855121e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='control' type-id='4b860c99' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='copy' type-id='ae3e8ca6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='consumed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='malformed' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='writers_lock' type-id='7a6844eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='writers' type-id='e7f43f74' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_ring_hooks' size-in-bits='384' is-struct='yes' visibility='default' id='b4e1de32'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='context' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='announce' type-id='43a11308' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='supply' type-id='85b85824' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='map' type-id='9eb8aa36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='release' type-id='4f461dde' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_ring_slot' size-in-bits='384' is-struct='yes' visibility='default' id='0855121e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='event' type-id='f960734d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kind' type-id='759c29b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='cpu' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='tid' type-id='587f89d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='fd' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='per_cpu' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='64' is-struct='yes' is-anonymous='yes' visibility='default' id='e7f43f77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='cap_bit0' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1'>
        <var-decl name='cap_bit0_is_deprecated' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2'>
        <var-decl name='cap_user_rdpmc' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3'>
        <var-decl name='cap_user_time' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4'>
        <var-decl name='cap_user_time_zero' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5'>
        <var-decl name='cap_user_time_short' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6'>
        <var-decl name='cap_____res' type-id='d3130597' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__pthread_list_t' type-id='0e01899c' id='518fb49c'/>
    <typedef-decl name='__s64' type-id='95e97e60' id='49659421'/>
    <typedef-decl name='__u8' type-id='002ac4a6' id='8f048e17'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='pthread_mutex_t' type-id='70681f9b' id='7a6844eb'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <union-decl name='pthread_mutex_t' size-in-bits='320' naming-typedef-id='7a6844eb' visibility='default' id='70681f9b'>
      <data-member access='public'>
        <var-decl name='__data' type-id='4c734837' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__size' type-id='36c46961' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='__align' type-id='95e97e5f' visibility='default'/>
      </data-member>
    </union-decl>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab59a'>
      <data-member access='public'>
        <var-decl name='capabilities' type-id='d3130597' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='' type-id='e7f43f77' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <pointer-type-def type-id='0e01899c' size-in-bits='64' id='4d98cd5a'/>
    <qualified-type-def type-id='5df5853d' const='yes' id='d0b433a4'/>
    <pointer-type-def type-id='d0b433a4' size-in-bits='64' id='19ad288a'/>
    <qualified-type-def type-id='8e613f5e' const='yes' id='7824251d'/>
    <pointer-type-def type-id='7824251d' size-in-bits='64' id='57e69595'/>
    <qualified-type-def type-id='0855121e' const='yes' id='fd0a08c7'/>
    <pointer-type-def type-id='fd0a08c7' size-in-bits='64' id='43cc0d17'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='a752caf1' size-in-bits='64' id='4b860c99'/>
    <pointer-type-def type-id='5df5853d' size-in-bits='64' id='e815b4ad'/>
    <pointer-type-def type-id='c2849b3e' size-in-bits='64' id='43a11308'/>
    <pointer-type-def type-id='f3660e6a' size-in-bits='64' id='85b85824'/>
    <pointer-type-def type-id='9e058004' size-in-bits='64' id='9eb8aa36'/>
    <pointer-type-def type-id='52d36d41' size-in-bits='64' id='1f6b23c9'/>
    <pointer-type-def type-id='1f6b23c9' size-in-bits='64' id='58a97e59'/>
    <pointer-type-def type-id='b96825af' size-in-bits='64' id='ae3e8ca6'/>
    <pointer-type-def type-id='1bd4d324' size-in-bits='64' id='4f461dde'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1a'/>
    <function-decl name='rs_aux_hooks' mangled-name='rs_aux_hooks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_aux_hooks@@RINGSIDE_0.1'>
      <parameter type-id='57e69595'/>
      <return type-id='b4e1de32'/>
    </function-decl>
    <function-decl name='rs_aux_read' mangled-name='rs_aux_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_aux_read@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <parameter type-id='e815b4ad'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_aux_release' mangled-name='rs_aux_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_aux_release@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <parameter type-id='19ad288a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='c2849b3e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='43cc0d17'/>
      <return type-id='651cd2d7'/>
    </function-type>
    <function-type size-in-bits='64' id='f3660e6a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='43cc0d17'/>
      <parameter type-id='58a97e59'/>
      <return type-id='651cd2d7'/>
    </function-type>
    <function-type size-in-bits='64' id='9e058004'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1f6b23c9'/>
      <return type-id='651cd2d7'/>
    </function-type>
    <function-type size-in-bits='64' id='1bd4d324'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1f6b23c9'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/counter.c' language='LANG_C11'>
    <qualified-type-def type-id='52d36d41' const='yes' id='17cc5126'/>
    <pointer-type-def type-id='17cc5126' size-in-bits='64' id='82a395e4'/>
    <function-decl name='rs_ring_read_counter' mangled-name='rs_ring_read_counter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_read_counter@@RINGSIDE_0.1'>
      <parameter type-id='82a395e4'/>
      <parameter type-id='345bf2ec'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/poller.c' language='LANG_C11'>
    <qualified-type-def type-id='fe484551' const='yes' id='ed91f09a'/>
    <pointer-type-def type-id='ed91f09a' size-in-bits='64' id='acbde510'/>
    <pointer-type-def type-id='fe484551' size-in-bits='64' id='6fed90c9'/>
    <pointer-type-def type-id='6fed90c9' size-in-bits='64' id='15fb1559'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1b'/>
    <class-decl name='rs_poller' is-struct='yes' visibility='default' is-declaration-only='yes' id='fe484551'/>
    <function-decl name='rs_poller_new' mangled-name='rs_poller_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_new@@RINGSIDE_0.1'>
      <parameter type-id='15fb1559'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_poller_free' mangled-name='rs_poller_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_free@@RINGSIDE_0.1'>
      <parameter type-id='6fed90c9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_poller_add_ring' mangled-name='rs_poller_add_ring' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_add_ring@@RINGSIDE_0.1'>
      <parameter type-id='6fed90c9'/>
      <parameter type-id='1f6b23c9'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_poller_add_fd' mangled-name='rs_poller_add_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_add_fd@@RINGSIDE_0.1'>
      <parameter type-id='6fed90c9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_poller_wait' mangled-name='rs_poller_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_wait@@RINGSIDE_0.1'>
      <parameter type-id='6fed90c9'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_poller_is_ready' mangled-name='rs_poller_is_ready' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_is_ready@@RINGSIDE_0.1'>
      <parameter type-id='acbde510'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='rs_poller_live' mangled-name='rs_poller_live' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_poller_live@@RINGSIDE_0.1'>
      <parameter type-id='acbde510'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/ring.c' language='LANG_C11'>
    <class-decl name='perf_event_header' size-in-bits='64' is-struct='yes' visibility='default' id='15475393'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='3f1a6b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='misc' type-id='d315442e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='size' type-id='d315442e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_batch' size-in-bits='320' is-struct='yes' visibility='default' id='919f7971'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='at' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='ring' type-id='1f6b23c9' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='15475393' const='yes' id='27106700'/>
    <pointer-type-def type-id='27106700' size-in-bits='64' id='a8d2671e'/>
    <qualified-type-def type-id='919f7971' const='yes' id='24f847b4'/>
    <pointer-type-def type-id='24f847b4' size-in-bits='64' id='d0d8bdba'/>
    <pointer-type-def type-id='0f042891' size-in-bits='64' id='cc4b1be9'/>
    <pointer-type-def type-id='919f7971' size-in-bits='64' id='04908519'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1c'/>
    <function-decl name='rs_ring_new' mangled-name='rs_ring_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_new@@RINGSIDE_0.1'>
      <parameter type-id='43cc0d17'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='58a97e59'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_ring_map' mangled-name='rs_ring_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_map@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_ring_free' mangled-name='rs_ring_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_free@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_ring_slot' mangled-name='rs_ring_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_slot@@RINGSIDE_0.1'>
      <parameter type-id='82a395e4'/>
      <return type-id='43cc0d17'/>
    </function-decl>
    <function-decl name='rs_ring_state' mangled-name='rs_ring_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_state@@RINGSIDE_0.1'>
      <parameter type-id='82a395e4'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='rs_ring_control' mangled-name='rs_ring_control' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_control@@RINGSIDE_0.1'>
      <parameter type-id='82a395e4'/>
      <return type-id='4b860c99'/>
    </function-decl>
    <function-decl name='rs_ring_read' mangled-name='rs_ring_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_read@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <parameter type-id='04908519'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_ring_release' mangled-name='rs_ring_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_release@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_batch_spans' mangled-name='rs_batch_spans' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_batch_spans@@RINGSIDE_0.1'>
      <parameter type-id='d0d8bdba'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='cc4b1be9'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='rs_batch_next_slowly' mangled-name='rs_batch_next_slowly' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_batch_next_slowly@@RINGSIDE_0.1'>
      <parameter type-id='04908519'/>
      <return type-id='a8d2671e'/>
    </function-decl>
    <function-decl name='rs_ring_check' mangled-name='rs_ring_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_check@@RINGSIDE_0.1'>
      <parameter type-id='82a395e4'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/set.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <class-decl name='rs_ring_set_opts' size-in-bits='320' is-struct='yes' visibility='default' id='d18bd6dd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='hooks' type-id='8350198d' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='b4e1de32' const='yes' id='8b34ec75'/>
    <pointer-type-def type-id='8b34ec75' size-in-bits='64' id='8350198d'/>
    <qualified-type-def type-id='fdab60db' const='yes' id='56c1d149'/>
    <pointer-type-def type-id='56c1d149' size-in-bits='64' id='f61c9ed9'/>
    <qualified-type-def type-id='d18bd6dd' const='yes' id='daa1e0f0'/>
    <pointer-type-def type-id='daa1e0f0' size-in-bits='64' id='06d4f72e'/>
    <pointer-type-def type-id='fdab60db' size-in-bits='64' id='9a7740b8'/>
    <pointer-type-def type-id='9a7740b8' size-in-bits='64' id='bbbaa5d6'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1d'/>
    <class-decl name='rs_ring_set' is-struct='yes' visibility='default' is-declaration-only='yes' id='fdab60db'/>
    <function-decl name='rs_ring_set_new' mangled-name='rs_ring_set_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_new@@RINGSIDE_0.1'>
      <parameter type-id='aa9a70c0'/>
      <parameter type-id='06d4f72e'/>
      <parameter type-id='bbbaa5d6'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_ring_set_free' mangled-name='rs_ring_set_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_free@@RINGSIDE_0.1'>
      <parameter type-id='9a7740b8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_ring_set_count' mangled-name='rs_ring_set_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_count@@RINGSIDE_0.1'>
      <parameter type-id='f61c9ed9'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='rs_ring_set_at' mangled-name='rs_ring_set_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_at@@RINGSIDE_0.1'>
      <parameter type-id='f61c9ed9'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='759c29b5'/>
      <return type-id='1f6b23c9'/>
    </function-decl>
    <function-decl name='rs_ring_set_add_thread' mangled-name='rs_ring_set_add_thread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_add_thread@@RINGSIDE_0.1'>
      <parameter type-id='9a7740b8'/>
      <parameter type-id='587f89d2'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_ring_set_remove_thread' mangled-name='rs_ring_set_remove_thread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_set_remove_thread@@RINGSIDE_0.1'>
      <parameter type-id='9a7740b8'/>
      <parameter type-id='587f89d2'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/ring/snapshot.c' language='LANG_C11'>
    <pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1e'/>
    <function-decl name='rs_ring_snapshot' mangled-name='rs_ring_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_ring_snapshot@@RINGSIDE_0.1'>
      <parameter type-id='1f6b23c9'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='04908519'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/serve/control.c' language='LANG_C11'>
    <pointer-type-def type-id='28102b30' size-in-bits='64' id='f15d6ad6'/>
    <pointer-type-def type-id='f15d6ad6' size-in-bits='64' id='f20f6ab4'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf1f'/>
    <class-decl name='rs_flight' is-struct='yes' visibility='default' is-declaration-only='yes' id='317e7166'/>
    <class-decl name='rs_control' is-struct='yes' visibility='default' is-declaration-only='yes' id='28102b30'/>
    <function-decl name='rs_control_open' mangled-name='rs_control_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_control_open@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7726c345'/>
      <parameter type-id='f20f6ab4'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_control_close' mangled-name='rs_control_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_control_close@@RINGSIDE_0.1'>
      <parameter type-id='f15d6ad6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_control_snapshot' mangled-name='rs_control_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_control_snapshot@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9b23c9ad'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/serve/http.c' language='LANG_C11'>
    <class-decl name='rs_server_opts' size-in-bits='192' is-struct='yes' visibility='default' id='4f27dbb7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='address' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='token' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='8493e934' const='yes' id='5550d84f'/>
    <pointer-type-def type-id='5550d84f' size-in-bits='64' id='b344a6ff'/>
    <qualified-type-def type-id='4f27dbb7' const='yes' id='f0cd614e'/>
    <pointer-type-def type-id='f0cd614e' size-in-bits='64' id='7750506c'/>
    <pointer-type-def type-id='8493e934' size-in-bits='64' id='86555d32'/>
    <pointer-type-def type-id='86555d32' size-in-bits='64' id='90618cc8'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf20'/>
    <class-decl name='rs_flight' is-struct='yes' visibility='default' is-declaration-only='yes' id='317e7167'/>
    <class-decl name='rs_server' is-struct='yes' visibility='default' is-declaration-only='yes' id='8493e934'/>
    <function-decl name='rs_server_open' mangled-name='rs_server_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_server_open@@RINGSIDE_0.1'>
      <parameter type-id='7750506c'/>
      <parameter type-id='90618cc8'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_server_url' mangled-name='rs_server_url' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_server_url@@RINGSIDE_0.1'>
      <parameter type-id='b344a6ff'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='rs_server_start' mangled-name='rs_server_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_server_start@@RINGSIDE_0.1'>
      <parameter type-id='86555d32'/>
      <parameter type-id='7726c345'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_server_close' mangled-name='rs_server_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_server_close@@RINGSIDE_0.1'>
      <parameter type-id='86555d32'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/serve/live.c' language='LANG_C11'>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf21'/>
    <class-decl name='rs_flight' is-struct='yes' visibility='default' is-declaration-only='yes' id='317e7168'/>
    <function-decl name='rs_flight_profile' mangled-name='rs_flight_profile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_flight_profile@@RINGSIDE_0.1'>
      <parameter type-id='7726c345'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='e87baffe'/>
      <parameter type-id='68898944'/>
      <return type-id='651cd2d7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../src/stack/unwinder.c' language='LANG_C11'>
    <class-decl name='rs_chain' size-in-bits='192' is-struct='yes' visibility='default' id='2a9a1474'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='words' type-id='713a56f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='stack_used' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='truncated' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='inferred' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='outran_copy' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='rs_unwinder_opts' size-in-bits='256' is-struct='yes' visibility='default' id='813b1500'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='processes' type-id='f2000b1e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sibling' type-id='733d52b1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='machine' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='live' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <qualified-type-def type-id='813b1500' const='yes' id='b712ff05'/>
    <pointer-type-def type-id='b712ff05' size-in-bits='64' id='61e7b6fd'/>
    <pointer-type-def type-id='2a9a1474' size-in-bits='64' id='7630e6b2'/>
    <pointer-type-def type-id='1e8a9479' size-in-bits='64' id='733d52b1'/>
    <pointer-type-def type-id='733d52b1' size-in-bits='64' id='04890a01'/>
    <class-decl name='rs_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='64bccf22'/>
    <class-decl name='rs_processes' is-struct='yes' visibility='default' is-declaration-only='yes' id='81539969'/>
    <class-decl name='rs_unwinder' is-struct='yes' visibility='default' is-declaration-only='yes' id='1e8a9479'/>
    <function-decl name='rs_unwind_machine' mangled-name='rs_unwind_machine' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwind_machine@@RINGSIDE_0.1'>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='rs_unwind_register_mask' mangled-name='rs_unwind_register_mask' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwind_register_mask@@RINGSIDE_0.1'>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='rs_unwinder_new' mangled-name='rs_unwinder_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwinder_new@@RINGSIDE_0.1'>
      <parameter type-id='61e7b6fd'/>
      <parameter type-id='04890a01'/>
      <return type-id='651cd2d7'/>
    </function-decl>
    <function-decl name='rs_unwinder_free' mangled-name='rs_unwinder_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwinder_free@@RINGSIDE_0.1'>
      <parameter type-id='733d52b1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_unwinder_begin_batch' mangled-name='rs_unwinder_begin_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwinder_begin_batch@@RINGSIDE_0.1'>
      <parameter type-id='733d52b1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='rs_unwind' mangled-name='rs_unwind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='rs_unwind@@RINGSIDE_0.1'>
      <parameter type-id='733d52b1'/>
      <parameter type-id='12dfbee8'/>
      <parameter type-id='c65fe714'/>
      <parameter type-id='7630e6b2'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
