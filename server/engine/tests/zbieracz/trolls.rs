//! Eaters, killers and bombers.

rules! {
    a_troll_starts_to_the_right_and_turns_at_a_wall: "..." => "turn 3", "
        ! M X _ M  |  @ M X _ M
        M M M M M  |  M M M M M";

    a_troll_jumps_over_a_stone: "." => "turn 1", "
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        ! M Z K _  |  @ M _ K Z
        M M M M M  |  M M M M M";

    a_troll_jumps_a_gap: "." => "turn 1", "
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        ! M Z _ _  |  @ M _ _ Z
        M M M _ M  |  M M M _ M";

    a_troll_turns_at_a_gap_too_wide: "." => "turn 1", "
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        M M _ _ _  |  M M _ _ _
        ! M Z _ _  |  @ M Z _ _
        M M M _ _  |  M M M _ _";

    a_troll_stands_on_trophies_and_mines: ".." => "turn 2", "
        ! M X _ _  |  @ M _ _ X
        M M M 1 I  |  M M M 1 I";

    a_troll_uses_a_teleport: "." => "turn 1", "
        ! M X T(6,1) M _  |  @ M _ T(6,1) M X
        M M M M      M M  |  M M M M      M M";

    an_eater_eats_the_score: "rr" => "turn 2", "
        ! 1 X  |  _ X @
        M M M  |  M M M";

    a_killer_walking_into_the_collector_kills: "." => "turn 1, lives 2", "
        Z !  |  _ @Z
        M M  |  M M";

    respawning_on_a_killer_is_safe: ".." => "turn 2, lives 2", "
        Z ! _  |  _ @ Z
        M M M  |  M M M";

    a_bomber_is_harmless_to_touch: "r" => "turn 1", "
        ! Y  |  _ @Y
        M M  |  M M";

    a_bomber_drops_nothing_before_turn_10: "9." => "turn 9", "
        ! M Y  |  @ M Y
        M M _  |  M M _
        M M _  |  M M _
        M M _  |  M M _
        M M M  |  M M M";

    a_bombers_bomb_may_or_may_not_explode: "10." => "turn 10", "
        ! M Y  |  @ M Y  |  @ M Y
        M M _  |  M M _  |  M M _
        M M _  |  M M _  |  M M _
        M M _  |  M M B  |  M M _
        M M M  |  M M M  |  M M M";

    a_bomber_over_an_occupied_cell_drops_nothing: "10." => "turn 10", "
        ! M Y  |  @ M Y
        M M 1  |  M M 1
        M M _  |  M M _
        M M M  |  M M M";

    teleports_chain_for_a_troll: "." => "turn 1", "
        ! M X T(6,1) M T(8,1) M _  |  @ M _ T(6,1) M T(8,1) M X
        M M M M      M M      M M  |  M M M M      M M      M M";

    a_bombers_bomb_rests_on_a_collectors_head: "10." => "turn 10", "
        Y  |  Y
        _  |  B
        !  |  @
        M  |  M";

    a_killer_and_an_eater_in_one_cell_are_both_met: "rr" => "turn 2, lives 2", "
        M M Z  |  M M  _
        M M X  |  M M  _
        ! 1 _  |  @ ZX _
        M M M  |  M M  M";

    a_troll_turns_at_a_wall_too_high_to_jump: ".." => "turn 2", "
        M M _ _ M  |  M M _ _ M
        M M _ _ M  |  M M _ _ M
        M M _ _ M  |  M M _ _ M
        M M _ _ M  |  M M _ _ M
        ! M _ Z M  |  @ M Z _ M
        M M M M M  |  M M M M M";

    a_jump_that_is_only_considered_meets_nobody: "r" => "turn 1", "
        ! 6 M  |  _ @ M
        M _ M  |  M _ M
        M Z M  |  M Z M
        M M M  |  M M M";

    a_blast_kills_a_bomber: "r" => "turn 1", "
        ! D M B Y  |  _ @D M _ _
        M M M M M  |  M M  M M M";
}
