//! Steps, jumps, pushes, trophies and lives.

rules! {
    a_step_moves_one_cell: "rr" => "turn 2", "
        ! _ _  |  _ _ @
        M M M  |  M M M";

    a_blocked_step_takes_no_turn: "lr" => "turn 0", "
        ! M  |  @ M
        M M  |  M M";

    a_fall_collects_what_it_passes: "r" => "turn 1, score 150", "
        ! _  |  _ _
        M 1  |  M _
        M 2  |  M @
        M M  |  M M";

    the_abyss_costs_a_life_and_keeps_the_score: "r" => "turn 1, score 50, lives 2", "
        ! 2  |  @ _
        M _  |  M _";

    the_third_death_leaves_no_life_but_the_game_goes_on: "rrr" => "turn 3, lives 0", "
        ! _  |  @ _
        M _  |  M _";

    the_fourth_death_loses_the_game: "rrrr" => "turn 4, lost, lives 0", "
        ! _  |  _ _
        M _  |  M _";

    a_start_over_the_abyss_costs_one_life_a_turn: "." => "turn 1, lives 2", "
        !  |  @
        _  |  _";

    a_jump_reaches_four_cells_and_no_fifth: "u" => "turn 1, score 50", "
        1  |  1
        2  |  _
        _  |  _
        _  |  _
        _  |  _
        !  |  @
        M  |  M";

    a_jump_with_no_room_still_takes_a_turn: "u" => "turn 1", "
        M  |  M
        !  |  @
        M  |  M";

    a_side_jumps_path: "R" => "turn 1, score 250", "
        1 2 1  |  1 _ 1
        2 1 2  |  _ 1 _
        2 1 _  |  _ 1 _
        2 1 _  |  _ 1 _
        ! 1 _  |  _ 1 @
        M M M  |  M M M";

    a_side_jump_stopped_while_rising_comes_straight_down: "R" => "turn 1", "
        _ _ _  |  _ _ _
        M _ _  |  M _ _
        _ _ _  |  _ _ _
        _ _ _  |  _ _ _
        ! _ _  |  @ _ _
        M M M  |  M M M";

    a_side_jump_stopped_at_its_last_cell_falls_from_the_top: "R" => "turn 1", "
        _ _ _  |  _ _ _
        _ _ M  |  _ _ M
        _ _ M  |  _ _ M
        _ _ M  |  _ _ M
        ! _ M  |  _ @ M
        M M M  |  M M M";

    the_top_edge_stops_a_jump: "R" => "turn 1", "
        _ _ _  |  _ _ _
        _ _ _  |  _ _ _
        _ _ _  |  _ _ _
        ! _ _  |  @ _ _
        M M M  |  M M M";

    a_diagonal_ignores_the_corner: "R" => "turn 1", "
        M _ _  |  M _ _
        _ M _  |  _ M _
        _ M _  |  _ M _
        _ M _  |  _ M _
        ! M _  |  _ M @
        M M M  |  M M M";

    a_high_jump_reaches_eight_cells: "ru" => "turn 2, score 50", "
        M 1  |  M 1
        M 2  |  M _
        M _  |  M _
        M _  |  M _
        M _  |  M _
        M _  |  M _
        M _  |  M _
        M _  |  M _
        M _  |  M _
        ! 5  |  _ @
        M M  |  M M";

    a_high_jump_is_spent_by_one_jump: "ruru" => "turn 4", "
        M _ 1  |  M _ 1
        M _ _  |  M _ _
        M _ _  |  M _ _
        M _ _  |  M _ _
        M _ _  |  M _ _
        ! 5 _  |  _ _ @
        M M M  |  M M M";

    a_high_side_jump_rises_seven_then_the_diagonals: "rR" => "turn 2, score 150", "
        _ _ 1 _  |  _ _ _ _
        _ _ _ 2  |  _ _ _ _
        _ _ M _  |  _ _ M _
        _ _ M _  |  _ _ M _
        _ _ M _  |  _ _ M _
        _ _ M _  |  _ _ M _
        _ _ M _  |  _ _ M _
        _ _ M _  |  _ _ M _
        ! 5 M _  |  _ _ M @
        M M M M  |  M M M M";

    flight_stops_a_fall_where_it_is_picked_up: "r" => "turn 1", "
        ! _  |  _ _
        M 6  |  M @
        M _  |  M _";

    every_jump_is_one_step_up_in_flight: "rRL" => "turn 3", "
        _ _ _  |  _ _ _
        _ _ _  |  _ @ _
        _ _ _  |  _ _ _
        ! 6 _  |  _ _ _
        M M M  |  M M M";

    flight_still_holds_after_19_more_turns: "r 19." => "turn 20", "
        ! 6  |  _ @
        M _  |  M _
        M M  |  M M";

    flight_ends_with_the_20th: "r 20." => "turn 21", "
        ! 6  |  _ _
        M _  |  M @
        M M  |  M M";

    a_life_trophy_adds_a_life: "r" => "turn 1, lives 4", "
        ! 4  |  _ @
        M M  |  M M";

    a_sapphire_is_not_back_after_29_turns: "rl 28." => "turn 30, score 20", "
        ! 3  |  @ _
        M M  |  M M";

    a_sapphire_is_back_after_30: "rl 29." => "turn 31, score 20", "
        ! 3  |  @ 3
        M M  |  M M";

    a_sapphire_waits_for_the_collector_to_leave: "r 35. l" => "turn 37, score 20", "
        ! 3  |  @ 3
        M M  |  M M";

    a_whole_row_is_pushed: "r" => "turn 1", "
        ! K B K _  |  _ @ K B K
        M M M M M  |  M M M M M";

    nothing_is_pushed_off_the_side: "r" => "turn 0", "
        ! K  |  @ K
        M M  |  M M";

    nothing_is_pushed_onto_a_trophy: "r" => "turn 0", "
        ! K 1  |  @ K 1
        M M M  |  M M M";

    nothing_is_pushed_onto_a_troll: "r" => "turn 0", "
        ! K Y  |  @ K Y
        M M M  |  M M M";

    a_stone_on_the_start_cell_is_removed_at_a_respawn: "rr" => "turn 2, lives 2", "
        K _ _  |  _ _ _
        ! _ _  |  @ _ _
        M M _  |  M M _";

    a_second_high_jump_does_not_stack: "rruu" => "turn 4, score 50", "
        M M 1  |  M M 1
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M 2  |  M M _
        ! 5 5  |  _ _ @
        M M M  |  M M M";

    picking_up_flight_ends_a_jump: "u" => "turn 1", "
        1  |  1
        6  |  @
        !  |  _
        M  |  M";

    a_flyer_is_refused_a_step_into_the_ceiling: "ru" => "turn 1", "
        M M  |  M M
        ! 6  |  _ @
        M M  |  M M";

    another_flight_starts_the_count_again: "r 10. r 19." => "turn 31", "
        ! 6 6  |  _ _ @
        M _ _  |  M _ _";

    death_takes_flight_away: "rrr" => "turn 3, lives 1", "
        ! 6 T(5,1) M Z  |  @ _ T(5,1) M Z
        M _ M      M M  |  M _ M      M M";

    one_who_has_just_appeared_moves_from_mid_air: "r" => "turn 1", "
        ! _  |  _ @
        _ M  |  _ M";

    a_jump_never_pushes: "u" => "turn 1", "
        _  |  _
        K  |  K
        !  |  @
        M  |  M";

    a_flyer_keeps_his_high_jump: "rru 19. u" => "turn 23, score 50", "
        M M 2  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        ! 5 6  |  _ _ @
        M M M  |  M M M";
}
