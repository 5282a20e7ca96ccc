//! Surprises, teleports and the exit.

rules! {
    a_surprise_acts_at_once: "r" => "turn 1, score 50", "
        ! N(2)  |  _ @
        M M     |  M M";

    a_hidden_teleport_shows_and_works: "r" => "turn 1", "
        ! N(T(4,1)) M _  |  _ T(4,1) M @
        M M         M M  |  M M      M M";

    a_teleport_into_a_solid_cell_does_nothing: "r" => "turn 1", "
        ! T(3,1) K  |  _ @T(3,1) K
        M M      M  |  M M       M";

    teleports_chain: "r" => "turn 1, score 100", "
        ! T(4,1) M T(6,1) M 1  |  _ T(4,1) M T(6,1) M @
        M M      M M      M M  |  M M      M M      M M";

    a_ring_of_teleports_stops_where_it_began: "r" => "turn 1", "
        ! T(4,1) M T(2,1)  |  _ @T(4,1) M T(2,1)
        M M      M M       |  M M       M M";

    a_fall_through_a_teleport_to_above_itself_ends: "r" => "turn 1", "
        ! _       |  _ _
        M T(2,1)  |  M T(2,1)
        M _       |  M @
        M M       |  M M";

    a_teleport_ends_a_jump: "u" => "turn 1", "
        1      M _  |  1      M _
        T(3,1) M _  |  T(3,1) M _
        !      M _  |  _      M @
        M      M M  |  M      M M";

    the_exit_wins_in_mid_jump: "ur" => "turn 1, won", "
        1  |  1
        E  |  @E
        !  |  _
        M  |  M";

    a_troll_stands_on_a_hidden_teleport: "." => "turn 1", "
        ! M X _          |  @ M _ X
        M M M N(T(1,1))  |  M M M N(T(1,1))";
}
