function tests = test_octave()
    tests = localfunctions();
end

function test_its_own_tests()
    areas = {'elfun', 'general', 'geometry', 'image', 'linear-algebra', 'ode', 'optimization', ...
             'polynomial', ...
             'set', 'signal', 'sparse', 'specfun', 'special-matrix', 'statistics', 'strings', 'time'};
    check_library(fullfile(fileparts(fileparts(which('fliplr'))), areas));
end

function test_the_comparison_sees_a_difference()
    outcomes = outcomes_of(struct('name', 'isgpuarray', 'inputs', {{1}}, 'outputs', 1));
    assert({outcomes.kind}, {'different'});
end

function test_an_excuse_covers_no_other_difference()
    call = @(name, varargin) struct('name', name, 'inputs', {varargin}, 'outputs', 1);
    assert(is_excused(call('roots', [1 -3 2]), {[1; 2]}, {[2; 1]}, []));
    assert(~is_excused(call('roots', [1 -3 2]), {[1; 2.001]}, {[2; 1]}, []));
    assert(~is_excused(call('roots', [1 -3 2]), {single([1; 2])}, {[2; 1]}, []));
    assert(is_excused(call('unique', 1, 'stable'), {1, 1, 1}, {1, 1, []}, []));
    assert(~is_excused(call('unique', 1), {1, 1, 1}, {1, 1, []}, []));
    refusal = struct('identifier', 'gpulab:size:notMatrix');
    assert(is_excused(call('corr', ones(2, 2, 2)), {}, {1}, refusal));
    assert(~is_excused(call('corr', ones(2)), {}, {1}, refusal));
    assert(~is_excused(call('roots', [1 -3 2]), {}, {[2; 1]}, refusal));
end
