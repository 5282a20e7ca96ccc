//! Falling stones and bombs.

rules! {
    a_pushed_stone_falls_into_the_abyss: "r" => "turn 1", "
        ! K _  |  _ @ _
        M M _  |  M M _";

    the_bottom_row_holds_nothing_up: "." => "turn 1", "
        ! _  |  @ _
        M K  |  M _";

    a_stone_rests_on_a_trophy: "." => "turn 1", "
        ! K  |  @ K
        M 1  |  M 1
        M _  |  M _";

    a_stone_at_rest_stays_on_the_collectors_head: "r..." => "turn 4, score 100", "
        _ K  |  _ K
        ! 1  |  _ @
        M M  |  M M";

    a_stone_on_his_head_falls_once_he_leaves: "rl" => "turn 2, score 100", "
        _ K  |  _ _
        ! 1  |  @ K
        M M  |  M M";

    a_stone_that_follows_him_down_kills_him: "r" => "turn 1, score 100, lives 2", "
        _ K  |  _ _
        ! 1  |  @ _
        M _  |  M K
        M M  |  M M";

    a_falling_stone_kills_a_troll: "." => "turn 1", "
        ! M K  |  @ M _
        M M _  |  M M _
        M M Z  |  M M K
        M M M  |  M M M";

    a_detonators_cell_shelters_from_a_stone: "r" => "turn 1", "
        _ K  |  _ _
        _ _  |  _ K
        ! D  |  _ @D
        M M  |  M M";

    a_falling_stone_sets_off_a_bomb: "." => "turn 1", "
        ! M K  |  @ M _
        M M _  |  M M _
        M M B  |  M M _
        M M M  |  M M M";

    a_falling_stone_sets_off_a_hidden_mine: "." => "turn 1", "
        ! M K     |  @ M _
        M M _     |  M M _
        M M N(I)  |  M M _
        M M M     |  M M M";

    a_pushed_stone_sets_off_no_mine: "r" => "turn 1", "
        ! K _  |  _ @ K
        M M I  |  M M I";

    the_leftmost_stone_falls_first: "." => "turn 1", "
        ! M K K  |  @ M _ _
        M M _ _  |  M M _ _
        M M I _  |  M M _ K
        M M M M  |  M M M M";

    a_bomb_that_falls_may_or_may_not_explode: "." => "turn 1", "
        ! M B  |  @ M _  |  @ M _
        M M _  |  M M B  |  M M _
        M M S  |  M M S  |  M M _
        M M M  |  M M M  |  M M M";

    a_bomb_lost_in_the_abyss_does_not_explode: "." => "turn 1", "
        ! M B S  |  @ M _ S
        M M _ S  |  M M _ S";

    a_bomb_sets_off_nothing_by_its_weight: "." => "turn 1", "
        ! M B  |  @ M _  |  @ M _
        M M _  |  M M B  |  M M _
        M M I  |  M M I  |  M M _
        M M M  |  M M M  |  M M M";

    the_lowest_falls_first_so_a_pile_comes_down_whole: "." => "turn 1", "
        ! M K  |  @ M _
        M M K  |  M M K
        M M _  |  M M K
        M M M  |  M M M";

    a_troll_holds_nothing_up: "." => "turn 1", "
        ! K  |  @ _
        M Y  |  M K
        M M  |  M M";
}
