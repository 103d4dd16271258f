function check_messages()
    % CHECK_MESSAGES  Sending and receiving, on any number of ranks.
    [own, count] = deal(spmdIndex(), spmdSize());
    right = mod(own, count) + 1;
    left = mod(own - 2, count) + 1;
    every_kind_of_value_goes_round(own, left, right);
    sends_do_not_wait_for_receives(own, left, right);
    many_chunks_keep_their_order(own, left, right);
    a_message_is_a_copy(own);
    the_first_rank_hears_from_any(own, count);
    ends_of_a_chain_leave_a_half_out(own, count);
    functions_and_maps_travel(own, left, right);
    bad_arguments_send_nothing(count, right);
end

function every_kind_of_value_goes_round(own, left, right)
    [sent, expected] = deal(sample_values(own), sample_values(left));
    for k = 1:numel(sent)
        assert_arrived(spmdSendReceive(right, left, sent{k}), expected{k});
    end
end

function sends_do_not_wait_for_receives(own, left, right)
    large = @(rank, tag) gpuArray(repmat(rank + tag / 8, 300, 300));
    spmdSend(large(own, 1), right, 1);
    spmdSend(large(own, 2), right, 2);
    labSend('second of its tag', right, 1);
    spmdBarrier();
    assert_arrived(spmdReceive(left, 2), large(left, 2));
    assert_arrived(labReceive('any', 1), large(left, 1));
    while ~spmdProbe(left, 1)
        pause(0.001);
    end
    [has_come, source, tag] = labProbe();
    assert({has_come, source, tag, spmdProbe(left, 2)}, {true, left, 1, false});
    [text, source, tag] = spmdReceive();
    assert({text, source, tag, spmdProbe()}, {'second of its tag', left, 1, false});
    labBarrier();
end

% Each array ends in a short chunk, and together they go round the ring of slots more than once.
function many_chunks_keep_their_order(own, left, right)
    numbers = @(rank) (1:1.5e6)' + rank / 8;
    found = spmdSendReceive(right, left, {numbers(own), gpuArray(-numbers(own))});
    assert(isequal(found{1}, -gather(found{2}), numbers(left)));
end

function a_message_is_a_copy(own)
    [on_host, on_device] = deal(ones(200), gpuArray(ones(200)));
    spmdSend({on_host, on_device}, own);
    on_host(1) = 5;
    on_device(1) = 5;
    assert_arrived(spmdReceive(own), {ones(200), gpuArray(ones(200))});
    assert([on_host(1), gather(on_device(1))], [5 5]);
end

function the_first_rank_hears_from_any(own, count)
    spmdSend(gpuArray(repmat(own, 100)), 1, own);
    if own == 1
        heard = zeros(1, count);
        for k = 1:count
            [value, heard(k), tag] = spmdReceive('any');
            assert([gather(value(end)), tag], [heard(k), heard(k)]);
        end
        assert(sort(heard), 1:count);
        spmdSend('to all', 1:count);
    end
    assert(spmdReceive(1, 0), 'to all');
end

function ends_of_a_chain_leave_a_half_out(own, count)
    found = labSendReceive(setdiff(own + 1, count + 1), setdiff(own - 1, 0), gpuArray([own own]), 3);
    if own == 1
        assert_arrived(found, []);
    else
        assert_arrived(found, gpuArray([own own] - 1));
    end
end

function functions_and_maps_travel(own, left, right)
    offset = gpuArray([own own]);
    found = spmdSendReceive(right, left, {@sin, @(x) x + offset, containers.Map({'a', 'b'}, {own, 'x'})});
    assert({found{1}(0.5), keys(found{3}), values(found{3})}, {sin(0.5), {'a', 'b'}, {left, 'x'}});
    assert_arrived(found{2}(1), gpuArray([left left] + 1));
end

function bad_arguments_send_nothing(count, right)
    assert_error(@() spmdSend(1, [right, count + 1]), 'gpulab:ranks:badRank', sprintf('from 1 to %d', count));
    assert_error(@() spmdSendReceive(right, 0, 1), 'gpulab:ranks:badRank', 'spmdSendReceive: the source');
    for bad = {1.5, NaN, 'one', {1}, 1i}
        assert_error(@() spmdSend(1, bad{1}), 'gpulab:call:badArgument', 'spmdSend: the destination');
        assert_error(@() spmdReceive(1, bad{1}), 'gpulab:call:badArgument', 'spmdReceive: the tag');
    end
    assert_error(@() spmdSend(1, right, -1), 'gpulab:call:badArgument', 'the tag must be from 0');
    assert_error(@() spmdSend({inputParser()}, right), 'gpulab:ranks:cannotCarry', 'spmdSend: a inputParser');
    assert_error(@() spmdSend(sqrt(gpuArray([-1 1])), right), 'gpulab:value:needsComplex');
    assert_error(@() spmdReceive(spmdIndex()), 'gpulab:ranks:ended', 'sent itself');
    spmdBarrier();
    assert(~spmdProbe());
    spmdBarrier();
end
