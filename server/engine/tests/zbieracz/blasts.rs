//! Mines, detonators, blasts and regrowth.

rules! {
    an_armed_mine_shows_five_turns: "r" => "turn 1", "
        ! I _ _  |  _ @I5 _ _
        M M M M  |  M M   M M";

    entering_again_does_not_reset_a_fuse: "rlr" => "turn 3", "
        ! I _ _  |  _ @I3 _ _
        M M M M  |  M M   M M";

    a_jump_through_a_mine_arms_it: "u" => "turn 1", "
        I  |  I5
        _  |  _
        !  |  @
        M  |  M";

    a_mine_kills_next_to_it: "rr...." => "turn 6, lives 2", "
        ! I _ _  |  @ _ _ _
        M M M M  |  M M M M";

    a_mine_spares_two_cells_away: "rrr..." => "turn 6", "
        ! I _ _  |  _ _ _ @
        M M M M  |  M M M M";

    a_mine_regrows_after_20_turns: "rrr 23." => "turn 26", "
        ! I _ _  |  _ I _ @
        M M M M  |  M M M M";

    a_detonator_reaches_three_steps_through_walls: "r" => "turn 1", "
        ! D M M B M B  |  _ @D M M _ M B
        M M M M M M M  |  M M  M M M M M";

    a_detonator_does_not_reach_four_steps: "r" => "turn 1", "
        ! D M M M B  |  _ @D M M M B
        M M M M M M  |  M M  M M M M";

    a_chain_runs_through_bombs_and_mines: "r" => "turn 1", "
        ! D M M B I B 2  |  _ @D M M _ _ _ _
        M M M M M M M M  |  M M  M M M M M M";

    a_diamond_under_two_blasts_is_one_sapphire: "r" => "turn 1, lives 2", "
        M M M B M  |  M M M _ M
        ! D B 1 M  |  @ D _ 3 M
        M M M M M  |  M M M M M";

    a_blast_spares_teleports_detonators_and_exits: "r" => "turn 1", "
        M M M M E M       |  M M  M M E M
        ! D M D B T(1,2)  |  _ @D M D _ T(1,2)
        M M M M M M       |  M M  M M M M";

    a_blast_and_surprises: "r" => "turn 1", "
        M M M M    N(1) M     |  M M  M M    N(3) M
        ! D M N(D) B    N(2)  |  _ @D M N(D) _    _
        M M M M    M    M     |  M M  M M    M    M";

    a_brick_wall_is_still_down_after_19_turns: "r 19." => "turn 20", "
        ! D _ B S  |  _ @D _ _ _
        M M M M M  |  M M  M M M";

    a_regrowing_brick_wall_kills: "rrrr 17." => "turn 21, lives 2", "
        ! D _ B S  |  @ D _ _ S
        M M M M M  |  M M M M M";

    a_brick_wall_waits_for_a_stone: "r 25." => "turn 26", "
        M M M M K  |  M M  M M _
        ! D _ B S  |  _ @D _ _ K
        M M M M M  |  M M  M M M";

    a_blasted_sapphire_is_back_after_30_turns: "r 30." => "turn 31", "
        ! D _ B 3  |  _ @D _ _ 3
        M M M M M  |  M M  M M M";

    a_blasted_sapphire_is_not_back_after_29: "r 29." => "turn 30", "
        ! D _ B 3  |  _ @D _ _ _
        M M M M M  |  M M  M M M";

    a_hidden_mine_regrows_visible: "r 20." => "turn 21", "
        ! D _ B N(I)  |  _ @D _ _ I
        M M M M M     |  M M  M M M";

    a_later_blast_does_not_change_a_timer: "rr 19." => "turn 21", "
        M M M M M M  |  M M M  M M M
        ! D D M B M  |  _ D @D M _ M
        M M M M M M  |  M M M  M M M
        M B S B M M  |  M _ S  _ M M
        M M M M M M  |  M M M  M M M";

    a_brick_wall_waits_for_a_troll: "r 20." => "turn 21", "
        M M M M Z  |  M M  M M _
        ! D M B S  |  _ @D M _ Z
        M M M M M  |  M M  M M M";

    a_brick_wall_is_back_once_the_stone_is_gone: "r 25. rrr" => "turn 29, lives 2", "
        M M M M K M M  |  M M M M _ M M
        ! D _ B S _ _  |  @ D _ _ S K _
        M M M M M M M  |  M M M M M M M";
}
