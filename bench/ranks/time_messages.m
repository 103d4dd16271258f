function time_messages(count, repeats)
    % TIME_MESSAGES  On two ranks, print the seconds for a message and an all-reduce of COUNT doubles.
    for place = {'device', @gpuArray; 'host', @double}'
        for elements = [count, 1]
            x = place{2}(repmat(spmdIndex(), elements, 1));
            calls = 1 + 99 * (elements == 1);
            report(place{1}, 'message', elements, median_time(@there_and_back, x, calls, repeats) / 2);
            if elements > 1
                report(place{1}, 'sum', elements, median_time(@spmdPlus, x, calls, repeats));
            end
            assert(gather(all(spmdPlus(x) == 3) && all(there_and_back(x) == 1)));
        end
    end
    print_route('The messages');
end

function x = there_and_back(x)
    if spmdIndex() == 1
        spmdSend(x, 2);
        x = spmdReceive(2);
    else
        x = spmdReceive(1);
        spmdSend(x, 1);
    end
end

function seconds = median_time(action, x, calls, repeats)
    device = gpuDevice();
    times = zeros(1, repeats + 1);
    for repeat = 1:repeats + 1
        spmdBarrier();
        started = tic();
        for call = 1:calls
            y = action(x); %#ok<NASGU>
        end
        wait(device);
        times(repeat) = toc(started) / calls;
    end
    seconds = median(times(2:end));
end

function report(place, what, elements, seconds)
    if spmdIndex() == 1
        fprintf('time %s %s %d %.9f\n', place, what, elements, seconds);
    end
end
