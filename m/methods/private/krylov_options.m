function options = krylov_options(options, fields, given, count, n)
    % KRYLOV_OPTIONS  Add what eigs and svds share to their own OPTIONS, and set those that are GIVEN.
    %   GIVEN may start with a struct, whose FIELDS stand for OPTIONS in order. The basis is to find COUNT
    %   values among N.
    fields = [fields, {'tol', 'maxit', 'p', 'disp', 'fail'}];
    [options.Tolerance, options.MaxIterations, options.SubspaceDimension] = deal(0, [], []);
    [options.Display, options.FailureTreatment] = deal(false, 'replacenan');
    if ~isempty(given) && isstruct(given{1}) && isscalar(given{1})
        names = fieldnames(options);
        for k = find(isfield(given{1}, fields))
            options.(names{k}) = given{1}.(fields{k});
        end
        given(1) = [];
    elseif isscalar(given) && isempty(given{1})
        given = {};
    end
    options = named_options(options, given);
    options.Tolerance = gather(options.Tolerance);
    if ~(isnumeric(options.Tolerance) && isscalar(options.Tolerance) && options.Tolerance >= 0)
        error('gpulab:call:badArgument', 'the tolerance must be one number, and not negative');
    elseif gather(options.Display)
        decline('a display of the progress');
    end
    [options.has_limit, options.has_width] = deal(~isempty(options.MaxIterations), ...
                                                  ~isempty(options.SubspaceDimension));
    if ~options.has_limit
        options.MaxIterations = 300;
    end
    if ~options.has_width
        options.SubspaceDimension = max(2 * count, 20);
    end
    options.MaxIterations = whole_count(options.MaxIterations, 1, 'the limit of iterations');
    least = min(count + 1, n);
    options.SubspaceDimension = whole_count(options.SubspaceDimension, least, 'SubspaceDimension');
    options.SubspaceDimension = min(max(options.SubspaceDimension, count + 3), n);
    options.FailureTreatment = option_word(options.FailureTreatment, {'replacenan', 'keep', 'drop'}, ...
                                           'FailureTreatment');
end
