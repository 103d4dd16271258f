function check_library(folders)
    % CHECK_LIBRARY  Make the calls in the test blocks of the functions in FOLDERS again with gpuArrays.
    %   Each must give the host's class and values, unless EXCUSES says why not. GPULAB_TEST_SHARE, as in 2/6,
    %   picks every sixth function from the second; GPULAB_TEST_CALLS caps the calls of each.
    restore = allow_fallbacks();
    state = warning('off', 'all');
    restore_warnings = onCleanup(@() warning(state));
    share = sscanf([getenv('GPULAB_TEST_SHARE'), ' 1/6'], '%d/%d', 2);
    most = sscanf([getenv('GPULAB_TEST_CALLS'), ' 2'], '%f', 1);
    files = glob(strcat(folders, '/*.m'));
    outcomes = struct('name', {}, 'kind', {}, 'report', {}, 'excused', {});
    for file = reshape(files(share(1):share(2):end), 1, [])
        [~, name] = fileparts(file{1});
        if ~is_left_out(name)
            calls = calls_in_tests(file{1}, {name});
            for k = reshape(unique(round(linspace(1, numel(calls), min(most, numel(calls))))), 1, [])
                found = outcomes_of(calls(k));
                outcomes(end + (1:numel(found))) = found;
            end
        end
    end
    agrees = ismember({outcomes.kind}, {'same', 'fallback'});
    excused = [outcomes.excused];
    count = @(kind) nnz(strcmp({outcomes.kind}, kind));
    fprintf('%d functions, %d calls: %d same, %d by a fallback, %d errors, %d different; %d excused\n', ...
            numel(unique({outcomes.name})), numel(outcomes), count('same'), count('fallback'), ...
            count('error'), ...
            count('different'), nnz(excused));
    assert(count('same') > 0, 'no call was compared');
    assert(all(agrees | excused), '%s', strjoin({outcomes(~agrees & ~excused).report}, newline()));
end

% Their tests touch files, figures or the generators' state, or loop over 65,536 cases. Those of sampsizepwr
% wait for the device at each of thousands of scalar steps, so they run only where a share is asked for.
function yes = is_left_out(name)
    yes = ismember(name, {'colormap', 'image', 'imfinfo', 'imformats', 'imread', 'imshow', 'imwrite', ...
                          'makelut', 'publish', 'rng'}) || ...
          (strcmp(name, 'sampsizepwr') && isempty(getenv('GPULAB_TEST_SHARE')));
end
